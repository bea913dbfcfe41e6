// exact-total/m^n and exact-depth/m^n: a whole solution, from the rules to the tree.
// Each iteration makes its own score cache and its own memo.
#include <string>

#include "../common/runner.hpp"
#include "cases.hpp"

namespace perflab::mastermind {
namespace {

void exact_case(benchmark::State& state, const Problem& problem, std::uint64_t expected) {
  const Engine engine = selected_engine();

  // The program can always be stopped by Ctrl-C, so a long proof also keeps its bounds up to date.
  const RunControl control{.threads = 1, .should_stop = [] { return false; }};

  Finding finding;
  for ([[maybe_unused]] const auto iteration : state) {
    finding = engine.search(problem, {}, control);
  }

  bench::report_answer(state, finding.value, expected);
  bench::report_counter(state, "size", code_count(problem.rules));
  bench::report_counter(state, "nodes", finding.counters.nodes);
  bench::report_counter(state, "guesses", finding.counters.guesses);
  bench::report_counter(state, "bounds", finding.counters.bounds);
  bench::report_counter(state, "memo_hits", finding.counters.memo_hits);
  bench::report_counter(state, "scores", finding.counters.scores);
}

}  // namespace

void register_exact_cases() {
  for (const BenchedGame& game : benched_games) {
    const std::string name = "exact-depth/" + size_name(game.rules());
    const Problem problem{.rules = game.rules(), .objective = Objective::depth};
    benchmark::RegisterBenchmark(name.c_str(), exact_case, problem, game.best_depth);
  }

  for (const BenchedGame& game : benched_games) {
    const std::string name = "exact-total/" + size_name(game.rules());
    const Problem problem{.rules = game.rules(), .objective = Objective::total};
    benchmark::RegisterBenchmark(name.c_str(), exact_case, problem, game.best_total);
  }
}

}  // namespace perflab::mastermind
