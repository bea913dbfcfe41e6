#include "cli/mastermind/solve_outcome.hpp"

#include <fmt/format.h>

#include "cli/common/terminal_run.hpp"
#include "cli/mastermind/output.hpp"
#include "common/files.hpp"
#include "common/text.hpp"

namespace perflab::cli {
namespace {

using mastermind::Code;
using mastermind::Objective;

std::string describe_opening(std::optional<Code> first, const Goal& goal) {
  return first ? " that opens with " + goal.game.alphabet.spell(*first) : "";
}

// Why a search has ended without a proof.
std::string describe_end(const Goal& goal, const Attempt& best, double seconds) {
  if (best.stopped) {
    return fmt::format("Stopped by {} after {:.2f} s",
                       StopSignals::received() ? "a signal" : "the time limit", seconds);
  }
  return fmt::format("Tried at most {} at each node, in {:.2f} s",
                     guesses(goal.effort.width.value_or(0)), seconds);
}

std::string describe_work(const Goal& goal, std::optional<Code> first, const Attempt& best,
                          double seconds) {
  if (goal.heuristic) {
    return fmt::format("The {} heuristic played every game in {:.2f} s. It proves no optimum.",
                       name_of(*goal.heuristic), seconds);
  }

  const bool by_total = goal.objective == Objective::total;
  const std::string limit =
      by_total && goal.max_depth ? " of at most " + guesses(*goal.max_depth) + " a game" : "";
  const std::string none = fmt::format("no strategy{}{}", limit, describe_opening(first, goal));

  if (best.proved) {
    return fmt::format("Proved in {:.2f} s: {} has a smaller {}.", seconds, none,
                       by_total ? "average" : "worst case");
  }
  return fmt::format(
      "{}. This is the best strategy found.\nA better one may exist, but {} has a {} below {}.",
      describe_end(goal, best, seconds), none, by_total ? "total" : "worst case",
      with_commas(best.lower_bound));
}

Outcome solved(const Goal& goal, std::optional<Code> first, const Attempt& best, double seconds) {
  const mastermind::Alphabet& alphabet = goal.game.alphabet;
  Outcome outcome{.json = figures_json(best.strategy, alphabet, best.summary),
                  .text = fmt::format("Mastermind with {}.\n{}\n\n{}", describe(goal.game.rules),
                                      describe_work(goal, first, best, seconds),
                                      figures_text(best.strategy, alphabet, best.summary)),
                  .exit_code = best.stopped ? ExitCode::stopped : ExitCode::done};

  outcome.json.update({{"feasible", true},
                       {"method", goal.heuristic ? name_of(*goal.heuristic) : "optimal"},
                       {"objective", goal.objective == Objective::total ? "total" : "depth"},
                       {"proved_optimal", best.proved},
                       {"lower_bound", best.lower_bound},
                       {"seconds", seconds},
                       {"counters", best.counters}});
  if (!goal.heuristic && !best.proved) {
    outcome.json["method"] = best.stopped ? "stopped-search" : "narrow-search";
  }
  return outcome;
}

Outcome too_deep(const Goal& goal, std::optional<Code> first, const Attempt& best, double seconds) {
  const std::string limit = guesses(goal.max_depth.value_or(0));
  const std::string game = describe(goal.game.rules);

  const std::string message =
      goal.heuristic
          ? fmt::format(
                "The {} heuristic needs {}, not {} ({}). Raise --max-depth, or try "
                "another --strategy or --first.",
                name_of(*goal.heuristic), guesses(best.summary.max_depth()),
                goal.max_depth.value_or(0), game)
          : fmt::format("No strategy{} finds every secret in {} ({}). Raise --max-depth.",
                        describe_opening(first, goal), limit, game);
  return {.json = {{"feasible", false}, {"message", message}, {"seconds", seconds}},
          .text = message + "\n",
          .exit_code = ExitCode::check_failed};
}

// No strategy within --max-depth was found, and none was ruled out.
Outcome undecided(const Goal& goal, const Attempt& best, double seconds) {
  const std::string message =
      fmt::format("{}, and found no strategy of at most {} ({}). One may exist; {}.",
                  describe_end(goal, best, seconds), guesses(goal.max_depth.value_or(0)),
                  describe(goal.game.rules), best.stopped ? "allow more time" : "raise --width");

  return {.json = {{"feasible", nullptr},
                   {"message", message},
                   {"proved_optimal", false},
                   {"lower_bound", best.lower_bound},
                   {"seconds", seconds}},
          .text = message + "\n",
          .exit_code = ExitCode::stopped};
}

Outcome main_outcome(const Goal& goal, std::optional<Code> first, const Attempt& best,
                     double seconds) {
  if (best.fits_depth) {
    return solved(goal, first, best, seconds);
  }
  return goal.heuristic || best.proved ? too_deep(goal, first, best, seconds)
                                       : undecided(goal, best, seconds);
}

}  // namespace

Outcome outcome_of(const Goal& goal, std::optional<Code> first, const Attempt& best,
                   double seconds) {
  Outcome outcome = main_outcome(goal, first, best, seconds);
  outcome.json.update({{"stopped", best.stopped}, {"threads", best.threads}});

  if (const auto& checkpoint = goal.control.checkpoint) {
    outcome.json.update({{"resumed", best.resumed}, {"checkpoint_saved", best.checkpoint_saved}});
    if (best.resumed) {
      outcome.text += fmt::format(
          "\nThe search resumed from {}.\nThe time is this run's alone, and the strategy may be an "
          "earlier run's.\n",
          quote_path(*checkpoint));
    }
    if (best.stopped) {
      outcome.text += best.checkpoint_saved ? "\nThe same command goes on from the checkpoint.\n"
                                            : "\nThe checkpoint could not be brought up to date.\n";
    }
  }
  return outcome;
}

}  // namespace perflab::cli
