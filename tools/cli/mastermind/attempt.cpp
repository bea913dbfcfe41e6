#include "cli/mastermind/attempt.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "cli/common/terminal.hpp"
#include "cli/common/terminal_run.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "mastermind/engine.hpp"
#include "mastermind/verify.hpp"

namespace perflab::cli {
namespace {

using mastermind::Code;

void show_bounds(ProgressLine& line, const Progress& now, const Goal& goal) {
  if (!line.is_due()) {
    return;
  }

  const char* const value = goal.objective == mastermind::Objective::total ? "total" : "worst case";
  const std::string best = now.best ? fmt::format("best {} {}", value, with_commas(*now.best))
                                    : std::string("no strategy yet");
  line.show(fmt::format("{}, lower bound {}, about {:.1f}% done", best,
                        with_commas(now.lower_bound), 100 * now.share));
}

Attempt search_exactly(const Goal& goal, std::optional<Code> first) {
  TerminalRun run(goal.control);
  run.control.on_progress = [&](const Progress& now) { show_bounds(run.line, now, goal); };

  const mastermind::Problem problem{.rules = goal.game.rules,
                                    .objective = goal.objective,
                                    .max_depth = goal.max_depth,
                                    .first = first};
  mastermind::Finding finding =
      mastermind::shipped_engine().search(problem, goal.effort, run.control);

  const mastermind::Counters& work = finding.counters;
  Attempt result;
  result.counters = {{"nodes", work.nodes},
                     {"guesses", work.guesses},
                     {"bounds", work.bounds},
                     {"memo_hits", work.memo_hits},
                     {"scores", work.scores}};
  result.lower_bound = finding.lower_bound;
  result.proved = finding.proved;
  result.stopped = finding.stopped;
  result.resumed = finding.resumed;
  result.checkpoint_saved = finding.checkpoint_saved;
  result.threads = finding.threads;
  if (!finding.strategy) {
    return result;
  }

  // The figures that users see come from playing the tree, and must agree with the search.
  const mastermind::Verdict verdict = verify(*finding.strategy, goal.game.alphabet);
  if (!verdict.valid() || std::cmp_not_equal(goal.value_of(verdict.summary), finding.value)) {
    throw std::logic_error("the strategy does not bear out its search: " + verdict.fault);
  }

  result.strategy = std::move(*finding.strategy);
  result.summary = verdict.summary;
  result.fits_depth = true;
  return result;
}

Attempt play_heuristic(const Goal& goal, mastermind::Heuristic heuristic, std::optional<Code> first,
                       const std::string& work) {
  if (goal.max_depth && *goal.max_depth < 1) {
    throw InputError(
        fmt::format("a game cannot end in {} guesses; allow at least 1", *goal.max_depth));
  }

  ProgressLine line;
  RunControl control = goal.control;
  control.on_progress = [&](const Progress& now) { line.show_share(now.share, work); };
  mastermind::HeuristicSolution solution = mastermind::shipped_engine().solve_heuristic(
      {.rules = goal.game.rules, .heuristic = heuristic, .first = first}, control);

  const int depth = solution.summary.max_depth();
  return {.strategy = std::move(solution.strategy),
          .summary = solution.summary,
          .fits_depth = depth <= goal.max_depth.value_or(depth),
          .counters = {{"nodes", solution.counters.nodes},
                       {"multisets", solution.counters.multisets},
                       {"scores", solution.counters.scores}},
          .lower_bound = goal.value_of(counting_bound(goal.game.rules)),
          .threads = Threads(goal.control.threads).count()};
}

}  // namespace

Attempt attempt(const Goal& goal, std::optional<Code> first, const std::string& work) {
  return goal.heuristic ? play_heuristic(goal, *goal.heuristic, first, work)
                        : search_exactly(goal, first);
}

}  // namespace perflab::cli
