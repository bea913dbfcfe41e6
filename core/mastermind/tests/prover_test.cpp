#include "mastermind/exact/prover.hpp"

#include <algorithm>

#include "common/error.hpp"
#include "common/tests/catch.hpp"
#include "mastermind/tests/reference.hpp"
#include "mastermind/tests/thorough_engine.hpp"
#include "mastermind/verify.hpp"

namespace perflab::mastermind::testing {
namespace {

using Size = std::pair<int, int>;  // Colours, then pegs.

Cost unpruned_total(const Rules& rules, const Situation& situation,
                    std::optional<Code> first = std::nullopt) {
  const Problem problem{.rules = rules,
                        .max_depth = situation.guesses_left,
                        .first = first,
                        .history = situation.history};
  return unpruned_optimum(problem).value_or(impossible);
}

Cost replayed_total(const Rules& rules, const Situation& situation, const StrategyNode& tree) {
  const Verdict verdict =
      verify({rules, tree}, Alphabet::standard(rules.colors), situation.history);
  REQUIRE(verdict.fault.empty());
  CHECK(verdict.summary.max_depth() <= situation.guesses_left.value_or(unlimited_guesses));
  return static_cast<Cost>(verdict.summary.total());
}

void check_around_the_optimum(Prover& prover, const Rules& rules, const Situation& situation,
                              const std::vector<Code>& guesses, Cost optimum) {
  for (const Cost limit : {0, optimum - 2, optimum, optimum + 1, impossible}) {
    const Ruling ruling = prover.best_among(situation, guesses, limit);
    REQUIRE(ruling.tree.has_value() == (optimum < std::min(limit, impossible)));

    if (ruling.tree) {
      CHECK(ruling.total == optimum);
      CHECK(replayed_total(rules, situation, *ruling.tree) == optimum);
      CHECK(std::ranges::count(guesses, ruling.tree->guess) == 1);
    } else {
      CHECK(ruling.total >= std::min(limit, impossible));
      CHECK(ruling.total <= optimum);
    }
  }
}

void check_situation(Prover& prover, const Rules& rules, const Situation& situation) {
  INFO(describe(
      Problem{.rules = rules, .max_depth = situation.guesses_left, .history = situation.history}));
  const Cost optimum = unpruned_total(rules, situation);
  const std::vector<Code> guesses = prover.guesses(situation);
  check_around_the_optimum(prover, rules, situation, guesses, optimum);

  std::vector<Code> some;
  Cost best_of_some = impossible;
  for (std::size_t place = 1; place < guesses.size() && some.size() < 3; place += 2) {
    some.push_back(guesses[place]);
    best_of_some = std::min(best_of_some, unpruned_total(rules, situation, guesses[place]));
  }
  check_around_the_optimum(prover, rules, situation, some, best_of_some);

  if (const Ruling greedy = prover.narrowly(situation, 1); greedy.tree) {
    CHECK(replayed_total(rules, situation, *greedy.tree) == greedy.total);
  }
}

TEST_CASE("one prover rules on many positions as the unpruned search does", "[search]") {
  Random random(11);
  for (const auto& [colors, pegs] : {Size{3, 1}, {5, 2}, {4, 3}, {3, 4}, {4, 4}, {2, 6}}) {
    for (const Rules& rules : under_every_rule(colors, pegs)) {
      Prover prover(thorough_engine(), rules, {});

      for (const std::size_t max_secrets : {1, 2, 6, 16, 16}) {
        const std::vector<Turn> history = random_history(rules, max_secrets, random);
        for (const std::optional<int> guesses_left : {std::optional<int>(), {1}, {2}, {3}}) {
          check_situation(prover, rules, {history, guesses_left});
        }
      }
    }
  }
}

TEST_CASE("a prover takes a guess that is the mirror image of another", "[search]") {
  const Rules rules{.pegs = 3, .colors = 3};
  Prover prover(thorough_engine(), rules, {});

  const Code guess(0x323);
  CHECK(std::ranges::count(prover.guesses({}), guess) == 0);
  CHECK(prover.best_among({}, {guess}).total == unpruned_total(rules, {}, guess));
}

TEST_CASE("a prover goes on after a stop and after a bad question", "[search]") {
  bool must_stop = true;
  Prover prover(thorough_engine(), Rules{}, {},
                {.threads = 8, .should_stop = [&] { return must_stop; }});
  const std::vector<Code> openings{Code(0x1122), Code(0x1123)};

  CHECK_THROWS_AS(prover.best_among({}, openings), Stopped);
  CHECK_THROWS_AS(prover.best_among({}, {Code(0x1127)}), InputError);
  CHECK_THROWS_AS(prover.guesses({.history = {{Code(0x1111), {0, 1}}}}), InputError);
  CHECK_THROWS_AS(prover.narrowly({}, 0), InputError);
  CHECK(prover.best_among({.guesses_left = 0}, openings).total == impossible);

  must_stop = false;
  CHECK(prover.best_among({}, openings).total == 5625);
}

}  // namespace
}  // namespace perflab::mastermind::testing
