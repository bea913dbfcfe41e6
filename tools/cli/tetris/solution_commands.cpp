// path, setup and query: the commands that list solutions.
#include <fmt/format.h>

#include <memory>

#include "cli/common/paths.hpp"
#include "cli/tetris/commands.hpp"
#include "common/error.hpp"
#include "common/files.hpp"
#include "common/task_runner.hpp"
#include "tetris/engine.hpp"

namespace perflab::cli {
namespace {

using tetris::SolutionSet;

constexpr std::uint64_t pictures_for_people = 24;

tetris::ListingOptions options_of(const TetrisArguments& arguments) {
  tetris::ListingOptions options{.limit = arguments.list_limit(pictures_for_people)};
  if (arguments.group) {
    options.grouping = tetris::grouping_named(*arguments.group);
  }
  return options;
}

// Before the search, so that no work is lost to them.
void check_outputs(const TetrisArguments& arguments) {
  options_of(arguments);
  arguments.output_format();

  const std::array other_files{arguments.checkpoint.value_or(""), arguments.source,
                               arguments.given.field, arguments.pattern_file.value_or(""),
                               arguments.given.kicks.value_or("")};
  for (const std::string& out : arguments.outs) {
    tetris::check_can_save(out);
    for (const std::string& other : other_files) {
      if (!other.empty() && is_same_file(out, other)) {
        throw InputError(
            fmt::format("--out would overwrite {}; give it another name", quote_path(other)));
      }
    }
  }
}

bool counts_queues(const TetrisArguments& arguments) {
  return arguments.minimal || arguments.approximate || arguments.coverage;
}

// Where that cannot be had, all the solutions are kept, and the set is marked as stopped.
SolutionSet selected(SolutionSet set, const TetrisArguments& arguments, const TerminalRun& run) {
  try {
    if (arguments.approximate) {
      return approximate_cover(set, run.control);
    }
    if (arguments.minimal) {
      return minimum_cover(set, run.control);
    }
    return arguments.coverage ? by_coverage(set, run.control) : std::move(set);
  } catch (const Stopped&) {
    show_warning(
        "tetris-pc: stopped while counting the solutions' queues, so these are all solutions");
    set.stopped = true;
    return set;
  }
}

// Files get every solution unless a limit is given.
void save_outputs(const SolutionSet& set, const TetrisArguments& arguments) {
  tetris::ListingOptions options = options_of(arguments);
  options.limit = arguments.given_limit();

  for (const std::string& out : arguments.outs) {
    save(tetris::Listing(set, options), out);
  }
}

Outcome outcome_of(SolutionSet found, const TetrisArguments& arguments) {
  const auto set = std::make_shared<const SolutionSet>(std::move(found));
  save_outputs(*set, arguments);

  const auto stream = [set, &arguments](const Printer& print) {
    const tetris::ListingOptions options = options_of(arguments);
    const tetris::Listing listing(*set, options);
    if (arguments.output_format() != tetris::Format::text) {
      write(listing, arguments.output_format(), print);
      return;
    }

    write_text(listing, takes_color(stdout), print);
    const auto is_cut = [](const auto& section) {
      return section.solutions->size() > pictures_for_people;
    };
    if (!arguments.limit && !arguments.count_only &&
        std::ranges::any_of(listing.sections(), is_cut)) {
      print("To see them all, add --limit all, or --out FILE.html.\n");
    }
  };
  return streamed(stream, set->stopped);
}

SolutionSet search(const tetris::Problem& problem, const TetrisArguments& arguments) {
  if (arguments.group) {
    check_can_group(problem.aim, tetris::grouping_named(*arguments.group));
  }
  if (counts_queues(arguments)) {
    // Counting refuses too many queues, before any work is lost to them.
    tetris::Puzzle(problem).queues.count();
  }

  TerminalRun run(arguments.control());
  SolutionSet set = tetris::shipped_engine().path(problem, run.control);
  return set.stopped ? std::move(set) : selected(std::move(set), arguments, run);
}

SolutionSet query(const TetrisArguments& arguments) {
  SolutionSet set = SolutionSet::load(arguments.source);
  TerminalRun run(arguments.control());
  if (const std::optional<std::string> pattern = arguments.pattern()) {
    set = for_pattern(set, tetris::Pattern::parse(*pattern), run.control);
  }
  return selected(std::move(set), arguments, run);
}

}  // namespace

Outcome run_path(const TetrisArguments& arguments) {
  check_outputs(arguments);
  return outcome_of(search(arguments.request().perfect_clear(), arguments), arguments);
}

Outcome run_setup(const TetrisArguments& arguments) {
  check_outputs(arguments);
  return outcome_of(search(arguments.request().setup(), arguments), arguments);
}

Outcome run_query(const TetrisArguments& arguments) {
  check_outputs(arguments);
  try {
    return outcome_of(query(arguments), arguments);
  } catch (const Stopped&) {
    return stopped_outcome("Stopped before the solutions were all read.");
  }
}

}  // namespace perflab::cli
