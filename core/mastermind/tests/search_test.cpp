#include <stdexcept>

#include "common/tests/catch.hpp"
#include "mastermind/tests/reference.hpp"
#include "mastermind/tests/thorough_engine.hpp"

namespace perflab::mastermind::testing {
namespace {

using perflab::testing::trials;

using Size = std::pair<int, int>;  // Colours, then pegs.

void check_under_every_objective(const Problem& position, Random& random) {
  for (const Problem& problem : under_every_objective(position, random)) {
    check_against_unpruned(thorough_engine(), problem);
  }
}

TEST_CASE("small games have the unpruned optimum", "[search]") {
  Random random(5);
  for (const auto& [colors, pegs] : {Size{2, 1},
                                     {3, 1},
                                     {7, 1},
                                     {2, 2},
                                     {3, 2},
                                     {4, 2},
                                     {5, 2},
                                     {2, 3},
                                     {3, 3},
                                     {2, 4},
                                     {2, 5}}) {
    for (const Rules& rules : under_every_rule(colors, pegs)) {
      check_under_every_objective({.rules = rules}, random);
    }
  }
}

TEST_CASE("seeded positions have the unpruned optimum", "[search]") {
  Random random(6);
  for (const auto& [colors, pegs] : {Size{9, 2}, {4, 3}, {6, 3}, {3, 4}, {4, 4}, {3, 5}, {2, 7}}) {
    for (const Rules& rules : under_every_rule(colors, pegs)) {
      for (int trial = 0; trial < trials(6); ++trial) {
        const auto history = random_history(rules, 20, random);
        check_under_every_objective({.rules = rules, .history = history}, random);
      }
    }
  }
}

TEST_CASE("endgames at the limits of size have the unpruned optimum", "[search]") {
  Random random(7);
  for (const auto& [colors, pegs] : {Size{15, 2}, {2, 8}, {5, 4}}) {
    for (const Rules& rules : under_every_rule(colors, pegs)) {
      for (int trial = 0; trial < trials(4); ++trial) {
        const auto history = random_history(rules, 10, random);
        check_under_every_objective({.rules = rules, .history = history}, random);
      }
    }
  }
}

TEST_CASE("the tree and the work are the same on every instruction set", "[search]") {
  for (const Problem& problem :
       {Problem{.rules = {4, 5}}, Problem{.rules = {5, 3}, .objective = Objective::depth},
        Problem{.rules = {4, 6, false, true}}, Problem{.rules = {8, 2}}}) {
    const Solution expected = thorough_engine().solve_exact(problem);

    perflab::testing::on_every_instruction_set([&] {
      const Solution solution = thorough_engine().solve_exact(problem);
      CHECK(solution.strategy == expected.strategy);
      CHECK(solution.counters == expected.counters);
    });
  }
}

TEST_CASE("progress is reported, and can abandon the search", "[search]") {
  const auto give_up = [](const Progress& progress) {
    if (progress.best) {
      CHECK(*progress.best >= 5625);
      throw std::runtime_error("enough");
    }
  };
  CHECK_THROWS_WITH(thorough_engine().search({}, {}, {.threads = 1, .on_progress = give_up}),
                    "enough");
}

}  // namespace
}  // namespace perflab::mastermind::testing
