#include "mastermind/engine.hpp"

#include "mastermind/exact/driver/anytime_driver.hpp"

namespace perflab::mastermind {

Finding Engine::search(const Problem& problem, const Effort& effort,
                       const RunControl& control) const {
  Run run(problem, effort, threads_for_search(control), habits);
  AnytimeDriver driver(run, control);
  return driver.run(*routines.open_searcher(run));
}

Solution Engine::solve_exact(const Problem& problem) const {
  Finding finding = search(problem, {}, {.threads = 1});
  return {std::move(finding.strategy), finding.value, finding.counters};
}

HeuristicSolution Engine::solve_heuristic(const HeuristicProblem& problem,
                                          const RunControl& control) const {
  return routines.play_every_game(problem, control);
}

Code Engine::heuristic_guess(const HeuristicProblem& problem, const RunControl& control) const {
  return routines.choose_once(problem, control);
}

std::unique_ptr<RowSource> Engine::open_rows(const Rules& rules) const {
  validate(Problem{.rules = rules});
  return routines.open_rows(rules);
}

int Engine::threads_for_search(const RunControl& control) const {
  const int threads = Threads(control.threads).count();
  return routines.can_share_scores ? threads : 1;
}

}  // namespace perflab::mastermind
