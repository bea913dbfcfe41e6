#include "cli/tetris/queue_tally.hpp"

#include <fmt/format.h>

#include "cli/tetris/finder_files.hpp"
#include "common/error.hpp"
#include "common/text.hpp"

namespace perflab::cli {
namespace {

using tetris::Format;
using tetris::QueueSet;

constexpr std::uint64_t queues_for_people = 100;
constexpr std::size_t line_width = 80;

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

}  // namespace

std::string share_text(std::uint64_t part, std::uint64_t whole) {
  const double share =
      static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));

  // Rounding must not make a near miss look like none, or like all.
  const double percent =
      part == 0 || part == whole ? 100 * share : std::clamp(100 * share, 0.01, 99.99);
  return fmt::format("{:.2f}% ({}/{})", percent, with_commas(part), with_commas(whole));
}

void check_format(const TetrisArguments& arguments) {
  check_finder_files(arguments);
  arguments.list_limit(queues_for_people);
  if (arguments.output_format() == Format::fumen || arguments.output_format() == Format::html) {
    throw InputError("queues are written as text, json or csv; use path for pictures of solutions");
  }
}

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

}  // namespace perflab::cli
