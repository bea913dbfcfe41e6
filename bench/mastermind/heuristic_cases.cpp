// knuth/m^n, entropy/m^n and so on: every game of a size under a heuristic, on one thread.
#include <fmt/format.h>

#include <string>

#include "../common/runner.hpp"
#include "cases.hpp"

namespace perflab::mastermind {
namespace {

struct HeuristicCase {
  Heuristic heuristic;
  int colors;
  int pegs;
  std::uint32_t first;
  std::uint64_t total;
};

// core/mastermind/tests/heuristic_test.cpp checks the same totals.
constexpr auto heuristic_cases = std::to_array<HeuristicCase>({
    {Heuristic::knuth, 4, 3, 0x123, 216},
    {Heuristic::knuth, 6, 4, 0x1122, 5801},
    {Heuristic::knuth, 3, 8, 0x11122233, 29615},
    {Heuristic::knuth, 10, 4, 0x1234, 58103},
    {Heuristic::knuth, 8, 5, 0x11223, 183775},
    {Heuristic::knuth, 7, 6, 0x112234, 672380},
    {Heuristic::most_parts, 8, 5, 0x11223, 181834},
    {Heuristic::expected_size, 8, 5, 0x11223, 180200},
    {Heuristic::entropy, 8, 5, 0x11223, 179704},
});

void heuristic_case(benchmark::State& state, const HeuristicProblem& problem,
                    std::uint64_t expected) {
  const Engine engine = selected_engine();

  HeuristicSolution solution;
  for ([[maybe_unused]] const auto iteration : state) {
    solution = engine.solve_heuristic(problem, {.threads = 1});
  }

  bench::report_answer(state, solution.summary.total(), expected);
  bench::report_counter(state, "size", code_count(problem.rules));
  bench::report_counter(state, "nodes", solution.counters.nodes);
  bench::report_counter(state, "multisets", solution.counters.multisets);
  bench::report_counter(state, "scores", solution.counters.scores);
}

}  // namespace

void register_heuristic_cases() {
  for (const HeuristicCase& game : heuristic_cases) {
    const HeuristicProblem problem{.rules = {.pegs = game.pegs, .colors = game.colors},
                                   .heuristic = game.heuristic,
                                   .first = Code(game.first)};
    const std::string name =
        fmt::format("{}/{}", name_of(game.heuristic), size_name(problem.rules));
    benchmark::RegisterBenchmark(name.c_str(), heuristic_case, problem, game.total);
  }
}

}  // namespace perflab::mastermind
