// path, setup and query: the commands that list solutions.
#include <fmt/format.h>

#include <memory>

#include "cli/common/paths.hpp"
#include "cli/tetris/commands.hpp"
#include "cli/tetris/finder_files.hpp"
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

  check_finder_files(arguments);

  for (const std::string& out : arguments.outs) {
    tetris::check_can_save(out);
    for (const std::string& other : arguments.files_in_use()) {
      if (is_same_file(out, other)) {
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

// `written` is what the files of solution-finder's flags have to say.
Outcome outcome_of(SolutionSet found, const TetrisArguments& arguments,
                   const std::string& written = "") {
  const auto set = std::make_shared<const SolutionSet>(std::move(found));
  save_outputs(*set, arguments);

  const auto stream = [set, written, &arguments](const Printer& print) {
    if (arguments.finder.output_base == "-") {
      print(written);
      return;
    }

    const tetris::ListingOptions options = options_of(arguments);
    const tetris::Listing listing(*set, options);
    if (arguments.output_format() != tetris::Format::text) {
      write(listing, arguments.output_format(), print);
      return;
    }

    write_text(listing, arguments.in_color(), print);
    const auto is_cut = [](const auto& section) {
      return section.solutions->size() > pictures_for_people;
    };
    if (!arguments.limit && !arguments.count_only &&
        std::ranges::any_of(listing.sections(), is_cut)) {
      print("To see them all, add --limit all, or --out FILE.html.\n");
    }
    print(written);
  };
  return streamed(stream, set->stopped);
}

// Half an answer would pass for a whole one in these files, so a stop leaves them out.
std::string files_of(SolutionSet& set, const TetrisArguments& arguments, const TerminalRun& run) {
  try {
    if (!set.stopped) {
      return write_finder_files(set, arguments, run.control);
    }
  } catch (const Stopped&) {
    set.stopped = true;
  }
  if (arguments.finder.output_base) {
    show_warning("tetris-pc: stopped before the files of --output-base were all written");
  }
  return "";
}

Outcome search(tetris::Aim aim, const TetrisArguments& arguments) {
  const RunControl control = arguments.control();
  check_outputs(arguments);
  const tetris::Request request = arguments.request();
  const tetris::Problem problem =
      aim == tetris::Aim::setup ? request.setup() : request.perfect_clear();
  if (arguments.group) {
    check_can_group(problem.aim, tetris::grouping_named(*arguments.group));
  }
  if (counts_queues(arguments)) {
    // Counting refuses too many queues, before any work is lost to them.
    tetris::Puzzle(problem).queues.count();
  }

  std::optional<TerminalRun> run(control);
  SolutionSet set = tetris::shipped_engine().path(problem, run->control);
  const std::string written = files_of(set, arguments, *run);
  set = set.stopped ? std::move(set) : selected(std::move(set), arguments, *run);
  run.reset();
  return outcome_of(std::move(set), arguments, written);
}

SolutionSet query(const TetrisArguments& arguments) {
  const RunControl control = arguments.control();
  SolutionSet set = SolutionSet::load(arguments.source);
  const TerminalRun run(control);
  if (const std::optional<std::string> pattern = arguments.pattern()) {
    set = for_pattern(set, tetris::Pattern::parse(*pattern), run.control);
  }
  return selected(std::move(set), arguments, run);
}

}  // namespace

Outcome run_path(const TetrisArguments& arguments) {
  return search(tetris::Aim::perfect_clear, arguments);
}

Outcome run_setup(const TetrisArguments& arguments) {
  return search(tetris::Aim::setup, arguments);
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
