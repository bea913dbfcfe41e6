// Checks every tag and every choice against the reference, so that none rots.
#include <algorithm>

#include "common/tests/catch.hpp"
#include "mastermind/tests/heuristic_reference.hpp"
#include "mastermind/tests/reference.hpp"
#include "mastermind/tests/thorough_engine.hpp"
#include "mastermind/verify.hpp"

namespace perflab::mastermind::testing {
namespace {

template <class Check>
void for_every_engine(const Check& check) {
  const auto engines = every_engine();
  REQUIRE(engines.contains("tag shipped"));

  for (const auto& [name, make_engine] : engines) {
    INFO(name);
    check(make_engine());
  }
}

// Small enough for a search with no pruning at all.
std::vector<Problem> small_problems() {
  Random random(8);
  std::vector<Problem> problems;

  for (const auto& [colors, pegs] : {std::pair(4, 1), {3, 2}, {2, 3}, {5, 2}, {3, 3}}) {
    for (const Rules& rules : under_every_rule(colors, pegs)) {
      const Problem position{.rules = rules, .history = random_history(rules, 9, random)};
      const std::vector<Problem> more = under_every_objective(position, random);
      problems.insert(problems.end(), more.begin(), more.end());
    }
  }
  return problems;
}

TEST_CASE("every engine scores as defined", "[configurations]") {
  for_every_engine([](const Engine& engine) {
    perflab::testing::on_every_instruction_set([&] {
      for (int pegs = 1; pegs <= max_pegs; ++pegs) {
        for (const int colors : {2, 6, max_colors}) {
          check_scorer(engine.scoring, engine.alignment, {pegs, colors}, 67);
        }
      }
    });
  });
}

TEST_CASE("every engine's cache gives the defined rows, in any order", "[configurations]") {
  const Rules rules{3, 5};
  const std::vector<Code> codes = all_codes(rules);

  for_every_engine([&](const Engine& engine) {
    const auto rows = engine.open_rows(rules);
    Random random(9);

    for (int fetch = 0; fetch < 300; ++fetch) {
      const auto secret = static_cast<CodeIndex>(random.below(codes.size()));
      std::vector<Score> expected;
      expected.reserve(codes.size());
      for (const Code guess : codes) {
        expected.push_back(score_of(reply_by_definition(codes[secret], guess, rules.pegs)));
      }
      REQUIRE(std::ranges::equal(rows->row(secret), expected));
    }
  });
}

TEST_CASE("every engine finds the unpruned optimum", "[configurations]") {
  const std::vector<Problem> problems = small_problems();

  for_every_engine([&](const Engine& engine) {
    for (const Problem& problem : problems) {
      check_against_unpruned(engine, problem);
      if (engine.habits.lean_small_games) {
        check_against_unpruned(thorough(engine), problem);
      }
    }
  });
}

TEST_CASE("every engine grows each heuristic's defined tree", "[configurations]") {
  for (const Rules& rules : under_every_rule(5, 3)) {
    for (const Heuristic heuristic : every_heuristic) {
      const HeuristicProblem problem{.rules = rules, .heuristic = heuristic};
      const Strategy expected = defined_strategy(problem);

      for_every_engine([&](const Engine& engine) {
        CHECK(engine.solve_heuristic(problem).strategy == expected);
      });
    }
  }
}

// Shortlists, shared deficits and soft bounds need sets that the unpruned search cannot finish. A
// rung that has none of them, and is itself checked above, stands in for it.
TEST_CASE("the later rungs agree with a plainer search on larger sets", "[configurations]") {
  const auto engines = every_engine();
  Random random(10);

  for (const auto& [colors, pegs] : {std::pair(8, 3), {6, 4}, {3, 6}}) {
    for (const Rules& rules : under_every_rule(colors, pegs)) {
      const Problem position{.rules = rules, .history = random_history(rules, 130, random)};
      for (const Problem& problem : under_every_objective(position, random)) {
        const Solution expected = engines.at("tag stop-merging")().solve_exact(problem);

        for (const char* tag : {"leave-scan", "fail-soft", "squeezed-split", "two-step",
                                "warm-start", "ceilings", "floors", "shipped"}) {
          INFO(tag << ": " << describe(problem));
          const Solution solution =
              thorough(engines.at(std::string("tag ") + tag)()).solve_exact(problem);
          REQUIRE(solution.strategy.has_value() == expected.strategy.has_value());
          CHECK(solution.optimum == expected.optimum);
        }
      }
    }
  }
}

TEST_CASE("the second guess for a large part is that of a scan of every row", "[configurations]") {
  using enum Heuristic;
  const Engine plain_scan = every_engine().at("tag lanes")();

  for (const Heuristic heuristic : {knuth, most_parts, expected_size, entropy}) {
    for (const Reply reply : {Reply{0, 1}, Reply{1, 1}, Reply{2, 0}}) {
      INFO(name_of(heuristic) << " after " << reply.black << "," << reply.white);
      const HeuristicProblem problem{
          .rules = {5, 8}, .heuristic = heuristic, .history = {{Code(0x11223), reply}}};
      const Code expected = plain_scan.heuristic_guess(problem);

      perflab::testing::on_every_instruction_set([&] {
        CHECK(shipped_engine().heuristic_guess(problem).nibbles() == expected.nibbles());
      });
    }
  }
}

// Bounds and endgames only bite on larger sets, which the shipped search reaches with any one
// choice changed.
TEST_CASE("every choice solves larger games", "[configurations]") {
  for (const auto& [name, make_engine] : every_engine()) {
    if (name.starts_with("choice ")) {
      INFO(name);
      const Engine engine = thorough(make_engine());
      CHECK(engine.solve_exact({.rules = {3, 4}}).optimum == 206);
      CHECK(engine.solve_exact({.rules = {4, 3}, .max_depth = 4}).optimum == 246);
      CHECK(engine.solve_exact({.rules = {3, 5, true, true}}).optimum == 455);
      CHECK(engine.solve_exact({.rules = {3, 4}, .objective = Objective::depth}).optimum == 4);
      CHECK(engine.solve_heuristic({.heuristic = Heuristic::entropy}).summary.total() == 5722);
    }
  }
}

}  // namespace
}  // namespace perflab::mastermind::testing
