#include <algorithm>
#include <stdexcept>

#include "common/tests/catch.hpp"
#include "mastermind/openings.hpp"
#include "mastermind/tests/heuristic_reference.hpp"
#include "mastermind/tests/reference.hpp"
#include "mastermind/turn_text.hpp"
#include "mastermind/verify.hpp"

namespace perflab::mastermind::testing {
namespace {

using perflab::testing::mentions;
using perflab::testing::on_every_instruction_set;
using perflab::testing::refusal;

std::string name_of_problem(const HeuristicProblem& problem) {
  return std::string(name_of(problem.heuristic)) + ", " + describe(problem.rules) + " " +
         spell(problem.history, Alphabet::standard(problem.rules.colors));
}

void check_guess(const HeuristicProblem& problem, Code expected) {
  INFO(name_of_problem(problem));
  on_every_instruction_set(
      [&] { CHECK(shipped_engine().heuristic_guess(problem).nibbles() == expected.nibbles()); });
}

TEST_CASE("each heuristic grows its defined tree under every rule", "[heuristics]") {
  Random random(21);

  for (const auto& [colors, pegs] : {std::pair(7, 1), {9, 2}, {6, 3}, {4, 4}, {3, 5}, {2, 8}}) {
    for (const Rules& rules : under_every_rule(colors, pegs)) {
      for (const Heuristic heuristic : every_heuristic) {
        HeuristicProblem problem{.rules = rules, .heuristic = heuristic};
        if (random.below(2) == 0) {
          problem.first = random_code(rules, random);
        }

        INFO(name_of_problem(problem));
        const Strategy expected = defined_strategy(problem);
        const Summary summary = verify(expected, Alphabet::standard(colors)).summary;

        on_every_instruction_set([&] {
          const HeuristicSolution solution = shipped_engine().solve_heuristic(problem);
          CHECK(solution.strategy == expected);
          CHECK(solution.summary.games_by_length == summary.games_by_length);
        });
      }
    }
  }
}

TEST_CASE("the guess in mid-game is the defined one", "[heuristics]") {
  using enum Heuristic;
  Random random(22);

  for (const auto& [colors, pegs] : {std::pair(15, 3), {8, 4}, {6, 5}, {4, 6}, {3, 7}, {3, 8}}) {
    for (const Rules& rules : under_every_rule(colors, pegs)) {
      for (const std::size_t most_secrets : {6, 20, 60, 300}) {
        HeuristicProblem problem{.rules = rules,
                                 .history = random_history(rules, most_secrets, random)};
        for (const Heuristic heuristic : {knuth, most_parts, expected_size, entropy}) {
          problem.heuristic = heuristic;
          check_guess(problem, defined_guess(problem));
        }
      }
    }
  }
}

// These sets are large enough for exact ranks, for threads and for testing each guess's symmetry.
// The last has a class of more than 65,535 secrets.
TEST_CASE("the first guess of a large game is the best opening", "[heuristics]") {
  using enum Heuristic;
  for (const Rules& rules : {Rules{4, 7}, Rules{5, 6}, Rules{8, 3}, Rules{8, 5},
                             Rules{.pegs = 5, .colors = 6, .leading_zero = false}}) {
    for (const Heuristic heuristic : {knuth, most_parts, expected_size, entropy}) {
      const Code expected =
          defined_guess(heuristic, distinct_openings(rules), all_codes(rules), rules.pegs);
      check_guess({.rules = rules, .heuristic = heuristic}, expected);
    }
  }
}

// The totals of 6^4 are from Kooi 2005. Those of 4^3, and the last two, are from a plain program
// written from the definitions. The rest are from mikemag/Mastermind.
TEST_CASE("the heuristics reach their known totals", "[heuristics]") {
  using enum Heuristic;
  const auto total = [](Heuristic heuristic, Rules rules, std::uint32_t first) {
    const HeuristicProblem problem{.rules = rules, .heuristic = heuristic, .first = Code(first)};
    return shipped_engine().solve_heuristic(problem).summary.total();
  };

  CHECK(total(knuth, {4, 6}, 0x1122) == 5801);
  CHECK(total(most_parts, {4, 6}, 0x1123) == 5668);
  CHECK(total(expected_size, {4, 6}, 0x1123) == 5696);
  CHECK(total(entropy, {4, 6}, 0x1234) == 5722);
  CHECK(total(simple, {4, 6}, 0x1111) == 7471);

  CHECK(total(knuth, {3, 4}, 0x123) == 216);
  CHECK(total(knuth, {8, 3}, 0x11122233) == 29615);
  CHECK(total(knuth, {4, 10}, 0x1234) == 58103);
  CHECK(total(knuth, {5, 8}, 0x11223) == 183775);
  CHECK(total(knuth, {6, 7}, 0x112234) == 672380);
  CHECK(total(most_parts, {5, 8}, 0x11223) == 181834);
  CHECK(total(expected_size, {5, 8}, 0x11223) == 180200);
  CHECK(total(entropy, {5, 8}, 0x11223) == 179704);
}

TEST_CASE("threads change no tree, and the figures are those of a replay", "[heuristics]") {
  for (const Heuristic heuristic : every_heuristic) {
    const HeuristicProblem problem{.rules = {5, 8}, .heuristic = heuristic};
    const HeuristicSolution alone = shipped_engine().solve_heuristic(problem, {.threads = 1});

    const HeuristicSolution shared = shipped_engine().solve_heuristic(problem, {.threads = 8});
    CHECK(shared.strategy == alone.strategy);
    CHECK(shared.summary.games_by_length ==
          verify(alone.strategy, Alphabet::standard(8)).summary.games_by_length);
  }
}

TEST_CASE("progress rises to 1, and a stop abandons the work", "[heuristics]") {
  std::vector<double> shares;
  const HeuristicProblem problem{.rules = {5, 8}};
  RunControl control{.threads = 8,
                     .on_progress = [&](const Progress& now) { shares.push_back(now.share); }};

  shipped_engine().solve_heuristic(problem, control);
  CHECK(std::ranges::is_sorted(shares));
  CHECK(shares.back() == 1.0);

  control.should_stop = [&] { return shares.back() > 0.3; };
  CHECK_THROWS_AS(shipped_engine().solve_heuristic(problem, control), Stopped);
  CHECK_THROWS_AS(shipped_engine().heuristic_guess(problem, control), Stopped);
}

TEST_CASE("a heuristic refuses what it cannot play", "[heuristics]") {
  const auto refusal_of = [](const HeuristicProblem& problem) {
    return refusal([&] { shipped_engine().solve_heuristic(problem); });
  };

  CHECK_THAT(refusal_of({.rules = {8, 9}}), mentions("the limit is 16777216"));
  CHECK_THAT(refusal_of({.first = Code(0x1237)}), mentions("not a code of the game"));
  CHECK_THAT(refusal_of({.history = {{Code(0x1111), {0, 1}}}}), mentions("no secret gives"));
  CHECK_THAT(refusal_of({.history = {{Code(0x1234), {-1, 3}}}}), mentions("no secret gives"));
  CHECK_THAT(refusal([] { shipped_engine().solve_heuristic({}, {.threads = -1}); }),
             mentions("at least 1"));
}

TEST_CASE("there is one opening for each pattern", "[basics]") {
  CHECK(distinct_openings({4, 6}) ==
        std::vector{Code(0x1111), Code(0x1112), Code(0x1122), Code(0x1123), Code(0x1234)});
  CHECK(distinct_openings({4, 2}).size() == 3);
  CHECK(distinct_openings({8, 8}).size() == 22);
  CHECK(distinct_openings({4, 10, false}) == std::vector{Code(0x1234)});
}

TEST_CASE("the counting bound fills each depth in turn", "[basics]") {
  CHECK(counting_bound({4, 6}).games_by_length == std::vector<std::uint64_t>{1, 13, 169, 1113});
  CHECK(counting_bound({1, 3}).total() == 6);
}

}  // namespace
}  // namespace perflab::mastermind::testing
