// percent and cover, which count queues, and the table that speeds percent up.
#include <fmt/format.h>

#include <memory>

#include "cli/tetris/commands.hpp"
#include "common/error.hpp"
#include "common/task_runner.hpp"
#include "common/text.hpp"
#include "tetris/engine.hpp"
#include "tetris/formats/pictures.hpp"
#include "tetris/search/board_table.hpp"

namespace perflab::cli {
namespace {

using tetris::BoardTable;
using tetris::Format;
using tetris::QueueSet;

constexpr std::uint64_t queues_for_people = 100;
constexpr std::size_t line_width = 80;

// The first queues of a graph, of which some succeed.
struct Tally {
  const tetris::QueueGraph& queues;
  std::uint64_t examined;
  const QueueSet& successes;

  void for_each_failing(std::uint64_t limit, const Printer& visit) const {
    for (std::uint64_t number = 0; number < examined && limit > 0; ++number) {
      if (!successes.contains(number)) {
        visit(queues.queue_at(number));
        --limit;
      }
    }
  }
};

std::string share_text(std::uint64_t part, std::uint64_t whole) {
  const double share =
      static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));

  // Rounding must not make a near miss look like none, or like all.
  const double percent =
      part == 0 || part == whole ? 100 * share : std::clamp(100 * share, 0.01, 99.99);
  return fmt::format("{:.2f}% ({}/{})", percent, with_commas(part), with_commas(whole));
}

// Before the search, so that no work is lost to a bad --limit or --format.
void check_format(const TetrisArguments& arguments) {
  arguments.list_limit(queues_for_people);
  if (arguments.output_format() == Format::fumen || arguments.output_format() == Format::html) {
    throw InputError("queues are written as text, json or csv; use path for pictures of solutions");
  }
}

void print_failing(const Tally& tally, const TetrisArguments& arguments, const Printer& print) {
  const std::uint64_t count = tally.examined - tally.successes.size();
  const std::uint64_t limit = arguments.list_limit(queues_for_people);
  std::string ending = count == 0 ? "." : ":";
  if (count > limit) {
    ending = fmt::format("; the first {}, or all with --limit all:", with_commas(limit));
  }
  print(fmt::format("\n{}{}\n", counted(count, "queue fails", "queues fail"), ending));

  std::string line;
  tally.for_each_failing(limit, [&](std::string_view queue) {
    if (!line.empty() && line.size() + 1 + queue.size() > line_width) {
      print(std::exchange(line, "") + "\n");
    }
    line.append(line.empty() ? "" : " ").append(queue);
  });
  print(line.empty() ? "" : line + "\n");
}

// A row for each queue, or each failing one, with a 0 or a 1 for each set.
void print_csv(const Tally& tally, std::span<const QueueSet> further,
               const TetrisArguments& arguments, const Printer& print) {
  print("queue,success");
  for (std::size_t target = 1; target <= further.size(); ++target) {
    print(fmt::format(",target_{}", target));
  }
  print("\n");

  std::uint64_t limit = arguments.list_limit(no_limit);
  for (std::uint64_t number = 0; number < tally.examined && limit > 0; ++number) {
    if (!arguments.failing || !tally.successes.contains(number)) {
      print(
          fmt::format("{},{:d}", tally.queues.queue_at(number), tally.successes.contains(number)));
      for (const QueueSet& set : further) {
        print(set.contains(number) ? ",1" : ",0");
      }
      print("\n");
      --limit;
    }
  }
}

// `further` are the sets that CSV has columns for.
void print_tally(const Tally& tally, std::span<const QueueSet> further, const Outcome& outcome,
                 const TetrisArguments& arguments, const Printer& print) {
  const Format format = arguments.output_format();
  if (format == Format::csv) {
    print_csv(tally, further, arguments, print);
  } else if (format == Format::text) {
    print(outcome.text);
    if (arguments.failing) {
      print_failing(tally, arguments, print);
    }
  } else if (arguments.failing) {
    const auto print_queues = [&](const Printer& item) {
      tally.for_each_failing(arguments.list_limit(no_limit), item);
    };
    print_json_with_list(outcome.json, "failing", print_queues, print);
  } else {
    print(outcome.json.dump() + "\n");
  }
}

tetris::Percent search(const TetrisArguments& arguments) {
  const tetris::Problem problem = arguments.request().perfect_clear();
  TerminalRun run(arguments.control());

  std::optional<BoardTable> table;
  if (arguments.table) {
    table = BoardTable::for_problem(problem, run.control);
  }

  return tetris::shipped_engine().percent(problem, run.control, table ? &*table : nullptr);
}

Outcome summary_of(const tetris::Percent& percent) {
  const tetris::Puzzle& puzzle = *percent.puzzle;
  const std::uint64_t successes = percent.successes.size();

  tetris::Gallery gallery(takes_color(stdout));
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

  return {.json = {{"successes", successes},
                   {"total", percent.total},
                   {"examined", percent.examined},
                   {"stopped", percent.stopped()},
                   {"height", puzzle.height},
                   {"pieces", puzzle.pieces}},
          .text = text};
}

Outcome summary_of(const tetris::Cover& cover, std::span<const tetris::Target> targets,
                   const tetris::Play& play) {
  const std::uint64_t total = cover.queues.count();
  tetris::Gallery gallery(takes_color(stdout));
  std::string text = fmt::format("Cover, {}\n", describe(play));

  nlohmann::ordered_json listed = nlohmann::ordered_json::array();
  for (const QueueSet& builders : cover.builders) {
    const tetris::Picture& picture = targets[listed.size()].picture;
    listed.push_back({{"field", picture.to_rows()},
                      {"fumen", encode_fumen(std::array{tetris::Page{.field = picture}})},
                      {"successes", builders.size()}});
    text += gallery.add(
        {picture, 0, {fmt::format("{}. {}", listed.size(), share_text(builders.size(), total))}});
  }

  text += gallery.finish();
  if (cover.stopped) {
    text += fmt::format("\nStopped after {} of {} targets.", listed.size(), targets.size());
  }
  text += fmt::format("\nAny: {}\nAll: {}\n", share_text(cover.any.size(), total),
                      share_text(cover.all.size(), total));

  return {.json = {{"successes", cover.any.size()},
                   {"all", cover.all.size()},
                   {"total", total},
                   {"stopped", cover.stopped},
                   {"targets", listed}},
          .text = text};
}

Outcome table_stopped() { return stopped_outcome("Stopped before the table of boards was built."); }

}  // namespace

Outcome run_percent(const TetrisArguments& arguments) {
  check_format(arguments);
  try {
    const tetris::Percent percent = search(arguments);
    const auto stream = [percent, &arguments](const Printer& print) {
      const Tally tally{percent.puzzle->queues, percent.examined, percent.successes};
      print_tally(tally, {}, summary_of(percent), arguments, print);
    };
    return streamed(stream, percent.stopped());
  } catch (const Stopped&) {
    return table_stopped();
  }
}

Outcome run_cover(const TetrisArguments& arguments) {
  check_format(arguments);
  std::vector<std::string> fields = arguments.fields;
  for (std::string& field : fields) {
    field = read_source(field);
  }
  const std::vector<tetris::Target> targets = tetris::read_targets(fields, arguments.mirror);
  const tetris::FieldText first = tetris::parse_fields(fields.front()).front();
  const tetris::Play play = arguments.request().play(first.page(1).comment);

  TerminalRun run(arguments.control());
  const auto cover =
      std::make_shared<const tetris::Cover>(tetris::cover(targets, play, run.control));
  const auto stream = [cover, summary = summary_of(*cover, targets, play),
                       &arguments](const Printer& print) {
    const Tally tally{cover->queues, cover->queues.count(), cover->any};
    print_tally(tally, cover->builders, summary, arguments, print);
  };
  return streamed(stream, cover->stopped);
}

Outcome run_table(const TetrisArguments& arguments) {
  const tetris::Movement movement = arguments.given.movement();
  const std::string path = BoardTable::path_in(BoardTable::usual_folder(), movement).string();
  try {
    TerminalRun run(arguments.control());
    const std::size_t boards =
        BoardTable::cached(movement, BoardTable::usual_folder(), run.control).size();
    return {.json = {{"boards", boards}, {"path", path}},
            .text = fmt::format("{} boards lie on a four-line perfect clear by {}.\nTable: {}\n",
                                with_commas(boards), describe(movement), path)};
  } catch (const Stopped&) {
    return table_stopped();
  }
}

}  // namespace perflab::cli
