#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <tuple>
#include <vector>

#include "cli/common/terminal_run.hpp"
#include "cli/mastermind/attempt.hpp"
#include "cli/mastermind/commands.hpp"
#include "cli/mastermind/output.hpp"
#include "cli/mastermind/solve_outcome.hpp"
#include "cli/mastermind/strategy_file.hpp"
#include "common/text.hpp"
#include "mastermind/openings.hpp"
#include "mastermind/strategy_json.hpp"
#include "mastermind/turn_text.hpp"

namespace perflab::cli {
namespace {

using mastermind::Code;
using mastermind::Objective;
using mastermind::Summary;

struct Opening {
  Code guess;
  Summary summary;
  bool is_settled = false;  // A heuristic has played it, or the search has proved its optimum.
};

struct Result {
  Attempt best;
  std::vector<Opening> openings;  // Those that `--first best` has tried.
};

// In a game where BEST is a code, it stays one.
bool asks_for_best(const std::string& first, const NamedRules& game) {
  const std::string word = squeeze(first);
  const bool is_code = word.find_first_not_of(game.alphabet.symbols()) == std::string::npos;
  return word == "BEST" && (!is_code || game.rules.pegs != 4);
}

// Lower is better.
auto rank_of(const Attempt& tried, const Goal& goal) {
  const Summary& summary = tried.summary;
  return std::tuple(!tried.fits_depth, tried.fits_depth ? 0 : summary.max_depth(),
                    goal.value_of(summary), summary.total(), summary.max_depth());
}

// Each opening gets an equal share of the time that is left. After a stop, the rest still get a
// greedy strategy. The best is proved only as far as all of them are.
Result try_each_opening(Goal goal) {
  const std::vector<Code> guesses = distinct_openings(goal.game.rules);
  const std::optional<Deadline> deadline = goal.control.deadline;

  Result result;
  std::uint64_t least_bound = std::numeric_limits<std::uint64_t>::max();
  bool has_stopped = false;

  for (const Code guess : guesses) {
    const std::size_t done = result.openings.size();
    if (deadline) {
      goal.control.deadline = Clock::now() + ((*deadline - Clock::now()) / (guesses.size() - done));
    }

    Attempt tried = attempt(goal, guess, fmt::format("opening {} of {}", done + 1, guesses.size()));

    result.openings.push_back({guess, tried.summary, goal.heuristic || tried.proved});
    least_bound = std::min(least_bound, tried.lower_bound);
    has_stopped = has_stopped || tried.stopped;
    if (done == 0 || rank_of(tried, goal) < rank_of(result.best, goal)) {
      result.best = std::move(tried);
    }
  }

  Attempt& best = result.best;
  const bool bounds_meet = best.fits_depth && goal.value_of(best.summary) == least_bound;
  best.lower_bound = least_bound;
  best.proved = !goal.heuristic &&
                (bounds_meet || std::ranges::all_of(result.openings, &Opening::is_settled));
  best.stopped = has_stopped && !best.proved;
  return result;
}

void add_openings(const Result& result, const Goal& goal, Outcome& outcome) {
  outcome.text += "\n  Opening   Average        Total  Worst case\n";

  for (const auto& [guess, summary, is_settled] : result.openings) {
    const std::string code = goal.game.alphabet.spell(guess);
    nlohmann::ordered_json& row = outcome.json["openings"].emplace_back();
    row["first_guess"] = code;
    row["proved_optimal"] = is_settled && !goal.heuristic;
    row["feasible"] = summary.max_depth() > 0 &&
                      summary.max_depth() <= goal.max_depth.value_or(summary.max_depth());

    if (summary.max_depth() == 0) {
      outcome.text += fmt::format("  {:8}  no strategy {}\n", code, is_settled ? "fits" : "found");
      row["feasible"] = is_settled ? nlohmann::ordered_json(false) : nullptr;
      continue;
    }

    const bool is_best = result.best.fits_depth && guess == result.best.strategy.root.guess;
    outcome.text += fmt::format("  {:8} {:8.4f} {:>12} {:11}{}{}\n", code, summary.average(),
                                with_commas(summary.total()), summary.max_depth(),
                                is_settled ? "" : "  not proved", is_best ? "  best" : "");
    row.update({{"total", summary.total()},
                {"average", summary.average()},
                {"max_depth", summary.max_depth()}});
  }
}

// As a JSON value, a large tree would take several times the memory and time of its search.
void add_json_tree(const mastermind::Strategy& strategy, const mastermind::Alphabet& alphabet,
                   Outcome& outcome) {
  // No string of a strategy holds white space.
  std::string tree = to_json(strategy, alphabet);
  std::erase_if(tree, [](char character) { return character == ' ' || character == '\n'; });

  outcome.stream = [figures = json_up_to_value(outcome.json, "strategy"),
                    tree = std::move(tree)](const Printer& print) {
    print(figures);
    print(tree);
    print("}\n");
  };
}

void show_and_save(const SolveArguments& arguments, const mastermind::Strategy& strategy,
                   const mastermind::Alphabet& alphabet, bool prints_json, Outcome& outcome) {
  if (arguments.tree && prints_json) {
    add_json_tree(strategy, alphabet, outcome);
  } else if (arguments.tree) {
    outcome.text += fmt::format("\n{}", tree_text(strategy, alphabet));
  }

  if (arguments.out) {
    save_strategy(*arguments.out, strategy, alphabet);
    outcome.text += fmt::format("\nThe strategy is in {}.\n", *arguments.out);
  }
}

}  // namespace

Outcome run_solve(const SolveArguments& arguments, bool prints_json) {
  const NamedRules game = resolve(arguments.rules);
  const bool tries_each = arguments.first && asks_for_best(*arguments.first, game);
  const Goal goal{.game = game,
                  .heuristic = heuristic_named(arguments.strategy),
                  .objective = arguments.objective == "depth" ? Objective::depth : Objective::total,
                  .max_depth = arguments.max_depth,
                  .effort = effort_of(arguments),
                  .control = control_of(arguments, tries_each)};
  if (arguments.out) {
    check_destination(*arguments.out);
  }

  std::optional<Code> first;
  if (arguments.first && !tries_each) {
    first = parse_code(*arguments.first, game.rules, game.alphabet);
  }

  // A heuristic has no result before its end, so a signal ends it in the usual way.
  std::optional<StopSignals> signals;
  if (!goal.heuristic) {
    signals.emplace();
  }

  const ProgressLine clock;
  const Result result =
      tries_each ? try_each_opening(goal) : Result{attempt(goal, first, "the games"), {}};
  const Attempt& best = result.best;

  Outcome outcome = outcome_of(goal, first, best, clock.seconds());
  if (tries_each) {
    add_openings(result, goal, outcome);
  }
  if (best.fits_depth) {
    show_and_save(arguments, best.strategy, goal.game.alphabet, prints_json, outcome);
  }
  return outcome;
}

}  // namespace perflab::cli
