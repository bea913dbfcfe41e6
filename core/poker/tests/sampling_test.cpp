#include <cmath>

#include "reference.hpp"

namespace perflab::poker {
namespace {

// How many of 200 seeds give an interval that holds the first player's exact equity.
int intervals_that_hold(const Problem& problem) {
  const double exact = shipped_engine().equity(problem).players[0].equity;

  int holding = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Effort effort{.samples = 1000, .seed = seed};
    const PlayerEquity player = shipped_engine().equity(problem, effort, {.threads = 1}).players[0];
    holding += player.low <= exact && exact <= player.high ? 1 : 0;
  }
  return holding;
}

// These clash so often that the seats draw in turn, and the samples have weights.
Problem crowded_problem() {
  return problem_of({"AA AKs:0.4 72o:0.02", "AA AKs", "AA KK AKs", "AK KK:0.1 32s:0.01"}, "Qh7h2c");
}

TEST_CASE("About 95 in 100 intervals hold the exact equity", "[equity]") {
  for (const Problem& problem : {problem_of({"AKs", "QQ+ 72o:0.2"}, "Qh7h2c"),
                                 problem_of({"AhKh", "AsKs", "AK"}), crowded_problem()}) {
    INFO(problem.ranges[0].text);
    const int holding = intervals_that_hold(problem);
    CHECK(holding >= 180);
    CHECK(holding < 200);
  }
}

TEST_CASE("Sampling has no bias from weights or from the cards that others hold", "[equity]") {
  for (const Problem& problem :
       {problem_of({"AA 72o:0.1", "AK A2s:0.5", "KK+ 33"}, "", "Kd"), crowded_problem()}) {
    const Equity exact = shipped_engine().equity(problem);
    const Equity sampled = shipped_engine().equity(problem, {.samples = 1'000'000});

    CHECK_FALSE(sampled.exact);
    CHECK(sampled.total == 1'000'000);
    for (std::size_t index = 0; index < exact.players.size(); ++index) {
      const PlayerEquity& player = sampled.players[index];
      CHECK(player.high - player.low < 0.01);
      CHECK(std::abs(player.equity - exact.players[index].equity) < player.high - player.low);
    }
  }
}

TEST_CASE("The seed alone decides the samples", "[equity]") {
  const Problem problem = problem_of({"AK", "random", "22+:0.5"});
  const auto wins = [&](std::uint64_t seed, int threads) {
    const Effort effort{.samples = 100'000, .seed = seed};
    return shipped_engine().equity(problem, effort, {.threads = threads}).players[0].wins;
  };

  const std::uint64_t expected = wins(7, 1);
  on_every_instruction_set([&] { CHECK(wins(7, 3) == expected); });
  CHECK(wins(8, 1) != expected);
}

TEST_CASE("A run of wins does not pass for certainty", "[equity]") {
  const Problem problem = problem_of({"AsKs", "random"}, "QsJsTs");
  const PlayerEquity player = shipped_engine().equity(problem, {.samples = 20}).players[0];
  CHECK(player.equity == 1);
  CHECK(player.high == 1);
  CHECK(player.low < 0.9);
}

TEST_CASE("Nine players whose ranges barely fit are sampled", "[equity]") {
  const Problem problem = problem_of(std::vector<std::string>(9, "TT+"));
  for (const PlayerEquity& player : shipped_engine().equity(problem, {.samples = 50'000}).players) {
    CHECK(std::abs(player.equity - (1.0 / 9)) < 0.01);
  }
}

TEST_CASE("Sampling refuses what cannot be dealt, and stops when it is told to", "[equity]") {
  const auto sample = [](const Problem& problem, std::uint64_t samples) {
    return shipped_engine().equity(problem, {.samples = samples},
                                   {.should_stop = [] { return true; }});
  };

  CHECK_THAT(refusal([&] { sample(problem_of({"AA", "AA", "AA"}), 10); }), mentions("cannot deal"));
  CHECK_THAT(refusal([&] { sample(problem_of({"AA", "KK"}), 0); }), mentions("not 0"));

  const Equity stopped = sample(problem_of({"AA", "KK"}), 1'000'000'000'000);
  CHECK(stopped.stopped);
  CHECK(stopped.total > 0);
  CHECK(stopped.total < 1'000'000);
}

}  // namespace
}  // namespace perflab::poker
