#include <initializer_list>

#include "common/tests/catch.hpp"
#include "mastermind/tests/reference.hpp"

namespace perflab::mastermind::testing {
namespace {

struct Optimum {
  int colors;
  int pegs;
  int value;
};

void check(const Problem& kind, std::initializer_list<Optimum> optima) {
  for (const Optimum& optimum : optima) {
    Problem problem = kind;
    problem.rules.colors = optimum.colors;
    problem.rules.pegs = optimum.pegs;
    INFO(describe(problem));

    const Solution solution = shipped_engine().solve_exact(problem);
    CHECK(solution.optimum == optimum.value);
    check_tree(problem, solution);
  }
}

constexpr Rules no_repeats{.repeats = false};
constexpr Rules only_consistent{.consistent = true};

TEST_CASE("Koyama and Lai, 1993", "[published]") {
  check({}, {{6, 4, 5625}});
  check({.max_depth = 5}, {{6, 4, 5626}});
}

TEST_CASE("Ville, 2013", "[published]") {
  check({}, {{7, 4, 11228}});
  check({.objective = Objective::depth}, {{6, 4, 5}});
  CHECK_FALSE(shipped_engine().solve_exact({.max_depth = 4}).strategy.has_value());
}

TEST_CASE("Chen and Lin, 2004", "[published]") {
  check({}, {{3, 2, 21}, {4, 2, 45}, {5, 2, 81}, {10, 2, 517}});
  check({.objective = Objective::depth}, {{2, 2, 3}, {3, 2, 3}, {4, 2, 4}, {5, 2, 4}, {10, 2, 7}});
  check({.rules = no_repeats}, {{2, 2, 3}, {3, 2, 13}, {4, 2, 30}, {5, 2, 60}, {10, 2, 451}});
  check({.rules = no_repeats, .objective = Objective::depth}, {{4, 2, 3}, {10, 2, 6}});
}

TEST_CASE("Bulls and Cows: Slovesnov, and EJOR 183(2), 2007", "[published]") {
  check({.rules = no_repeats}, {{10, 4, 26274}});
  check({.rules = no_repeats, .objective = Objective::depth}, {{10, 4, 7}});
}

TEST_CASE("arfst23/Mastermind", "[published]") {
  check({}, {{8, 4, 20471}});
  check({.objective = Objective::depth}, {{7, 4, 6}});
  check({.rules = no_repeats, .max_depth = 5}, {{6, 4, 1446}});
  check({.rules = no_repeats, .max_depth = 6}, {{7, 4, 3639}});
}

TEST_CASE("supermastermind/playonline", "[published]") {
  check({.rules = only_consistent}, {{5, 3, 455}, {6, 4, 5660}});
}

TEST_CASE("mmstrat, from icare4mm/mastermind-strategy", "[published]") {
  check({},
        {{2, 2, 8}, {2, 3, 18}, {3, 3, 73}, {4, 3, 206}, {9, 3, 3596}, {2, 4, 44}, {3, 4, 246}});
  check({}, {{4, 4, 905}, {5, 4, 2463}, {3, 5, 816}, {5, 5, 13496}, {2, 6, 224}});
  check({.rules = no_repeats}, {{9, 3, 2337}, {5, 4, 462}, {5, 5, 535}});
}

TEST_CASE("mmstrat, with its depth limit and its consistent mode corrected", "[published]") {
  check({.objective = Objective::depth}, {{2, 3, 3}, {3, 3, 4}, {4, 3, 4}, {2, 4, 4}, {5, 4, 5}});
  check({.rules = only_consistent}, {{10, 2, 564}, {9, 3, 3749}, {7, 4, 11362}, {5, 5, 13572}});
  check({.rules = {.repeats = false, .consistent = true}}, {{6, 4, 1453}, {5, 5, 536}});
}

// These have no outside source. A replayed tree reaches each, and the search refutes one less.
TEST_CASE("the other worst cases of the benchmarks", "[search]") {
  check({.objective = Objective::depth}, {{3, 4, 4}, {5, 5, 5}, {8, 4, 6}});
}

}  // namespace
}  // namespace perflab::mastermind::testing
