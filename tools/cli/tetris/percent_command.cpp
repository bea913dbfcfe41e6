#include <fmt/format.h>

#include "cli/tetris/queue_tally.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/engine.hpp"
#include "tetris/formats/pictures.hpp"

namespace perflab::cli {
namespace {

constexpr int deepest_tree = 6;

// A line for each start of up to `depth` more pieces, with the share of its queues that succeed.
std::string tree_text(const tetris::Percent& percent, tetris::QueueGraph::NodeId node,
                      std::uint64_t first, const std::string& start, int depth) {
  const tetris::QueueGraph& queues = percent.puzzle->queues;

  std::string text;
  for (const tetris::Piece piece : tetris::all_pieces) {
    const tetris::QueueGraph::NodeId next = queues[node].next[index_of(piece)];
    const std::uint64_t end = std::min(percent.examined, first + queues[next].count);
    if (depth == 0 || end <= first) {
      continue;
    }

    std::uint64_t successes = 0;
    for (std::uint64_t number = first; number < end; ++number) {
      successes += percent.successes.contains(number) ? 1 : 0;
    }
    const std::string longer = start + letter_of(piece);
    text += fmt::format("{:{}}{}: {}\n", "", 2 * longer.size(), longer,
                        share_text(successes, end - first));
    text += tree_text(percent, next, first, longer, depth - 1);
    first = end;
  }
  return text;
}

Outcome summary_of(const tetris::Percent& percent, const TetrisArguments& arguments) {
  const tetris::Puzzle& puzzle = *percent.puzzle;
  const std::uint64_t successes = percent.successes.size();

  tetris::Gallery gallery(arguments.in_color());
  std::string text = describe(puzzle.problem) + "\n";
  text += gallery.add({puzzle.problem.field, puzzle.height, {}});
  text += gallery.finish();
  if (percent.examined == 0) {
    text += "\nStopped before any queue was decided.\n";
  } else if (percent.stopped()) {
    text += fmt::format("\nStopped after the first {} of {} queues. Of those: {}\n",
                        with_commas(percent.examined), with_commas(percent.total),
                        share_text(successes, percent.examined));
  } else {
    text += fmt::format("\nSuccess: {}\n", share_text(successes, percent.total));
  }
  text += tree_text(percent, puzzle.queues.root(), 0, "", arguments.tree_depth.value_or(0));

  return {.json = {{"successes", successes},
                   {"total", percent.total},
                   {"examined", percent.examined},
                   {"stopped", percent.stopped()},
                   {"height", puzzle.height},
                   {"pieces", puzzle.pieces}},
          .text = text};
}

tetris::Percent search(const TetrisArguments& arguments) {
  const RunControl control = arguments.control();
  const tetris::Problem problem = arguments.request().perfect_clear();

  const TerminalRun run(control);
  return tetris::shipped_engine().percent(problem, run.control);
}

}  // namespace

Outcome run_percent(const TetrisArguments& arguments) {
  check_format(arguments);
  if (const int depth = arguments.tree_depth.value_or(0);
      depth < 0 || depth > deepest_tree ||
      (depth > 0 && arguments.output_format() != tetris::Format::text)) {
    throw InputError(
        fmt::format("--tree-depth is from 0 to {}, and for text output", deepest_tree));
  }

  const tetris::Percent percent = search(arguments);
  const auto stream = [percent, &arguments](const Printer& print) {
    const Tally tally{percent.puzzle->queues, percent.examined, percent.successes};
    print_tally(tally, {}, summary_of(percent, arguments), arguments, print);
  };
  return streamed(stream, percent.stopped());
}

}  // namespace perflab::cli
