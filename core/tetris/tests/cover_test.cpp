// The rules of a cover: T-spins, line clears and drops.
#include "common/tests/catch.hpp"
#include "tetris/engine.hpp"
#include "tetris/queues/any_order.hpp"
#include "tetris/request.hpp"
#include "tetris/tests/reference.hpp"

namespace perflab::tetris {
namespace {

using testing::mentions;
using testing::refusal;

std::uint64_t builders(const std::string& target, const std::string& pattern,
                       const CoverRequest& ruling, const std::string& drop = "soft") {
  Request request;
  request.pattern = pattern;
  request.drop = drop;
  request.hold = false;
  return cover(read_targets({target}, false), CoverRequest::play(request), {},
               ruling.rules(request))
      .any.size();
}

CoverRequest in_mode(const std::string& mode) { return {mode, {}}; }

TEST_CASE("a mode that allows every clear changes no cover", "[search]") {
  Random random(51);
  for (int left = testing::trials(25); left > 0;) {
    const Problem problem = reference::random_problem(random);
    const SolutionSet set = shipped_engine().path(problem, {.threads = 1});
    left -= set.solutions.size() > 0 ? 1 : 0;

    std::vector<Target> targets;
    for (const Solution& solution : set.solutions) {
      targets.push_back({problem.field.with(solution.placements), {solution.placements}});
    }
    CoverRules rules;
    rules.mode = CoverMode::named("1L");
    rules.turning.movement = problem.play.movement;

    CAPTURE(problem.field.to_text(), describe(problem));
    REQUIRE(cover(targets, problem.play, {}, rules).builders ==
            cover(targets, problem.play).builders);
  }
}

TEST_CASE("each kind of T-spin meets its own mode and the lower ones", "[basics]") {
  const std::vector<std::string> modes{"tsm", "tss", "tsd", "tst"};
  const std::vector<std::pair<std::string, std::size_t>> modes_met{
      {"XXXTTTXXXX/XXXXTXXXXX", 0},
      {"T_________/TT________/TXXXXXXXX_", 0},
      {"T_________/TT________/TXXXXXXXXX", 1},
      {"XXXX______/XXXTTTXXX_/XXXXTXXXXX", 2},
      {"XXXX______/XXXTTTXXXX/XXXXTXXXXX", 3},
      {"XX________/X_________/XTXXXXXXXX/XTTXXXXXXX/XTXXXXXXXX", 4}};

  for (const auto& [target, met] : modes_met) {
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
      CAPTURE(target, modes[mode]);
      CHECK(builders(target, "T", in_mode(modes[mode])) == (mode < met ? 1 : 0));
      CHECK(builders(target, "T", in_mode("normal"), modes[mode]) == (mode < met ? 1 : 0));
    }
  }
}

TEST_CASE("the order of the pieces decides what their clears are", "[basics]") {
  // The I clears four lines only if it comes last.
  const std::string well = "OOXXXXXXXI/OOXXXXXXXI/XXXXXXXXXI/XXXXXXXXXI";
  CHECK(builders(well, "[OI]!", in_mode("normal")) == 2);
  CHECK(builders(well, "[OI]!", in_mode("2L")) == 2);
  for (const char* mode : {"tetris", "tetris-end", "b2b", "3L", "4L-or-pc"}) {
    CHECK(builders(well, "OI", in_mode(mode)) == 1);
    CHECK(builders(well, "IO", in_mode(mode)) == 0);
  }

  CoverRequest one_clear = in_mode("1L");
  one_clear.numbers.most_clears = 1;
  CHECK(builders(well, "[OI]!", one_clear) == 1);
  CHECK(builders("OOXXXXXXXX/OOXXXXXXXX", "O", in_mode("4L")) == 0);
  CHECK(builders("OOXXXXXXXX/OOXXXXXXXX", "O", in_mode("4L-or-pc")) == 1);
}

TEST_CASE("a piece is steered only where the drop allows it", "[basics]") {
  const std::string tucked = "X_________/OO________/OO________";
  CoverRequest ruling = in_mode("1L");
  CHECK(builders(tucked, "O", ruling) == 1);
  CHECK(builders(tucked, "O", ruling, "tsoft") == 0);

  ruling.numbers.last_soft_drops = 1;
  CHECK(builders(tucked, "O", ruling, "hard") == 1);
  ruling.numbers.most_soft_drops = 0;
  CHECK(builders(tucked, "O", ruling) == 0);
}

TEST_CASE("a number that its mode would ignore is refused", "[basics]") {
  CoverRequest ruling = in_mode("b2b");
  ruling.numbers.starting_back_to_back = 1;
  CHECK_THAT(refusal([&] { ruling.rules({}); }), mentions("starting-b2b"));
  CHECK_THAT(refusal([] { CoverMode::named("5L"); }), mentions("no mode"));
}

TEST_CASE("a combination has every order of its pieces", "[basics]") {
  const auto queues_of = [](const char* text) {
    const Pattern pattern = in_any_order(Pattern::parse(text));
    return QueueGraph(pattern, pattern.length()).count();
  };
  CHECK(queues_of("TIL") == 6);
  CHECK(queues_of("T,[TI],L") == 9);
  CHECK(queues_of("*p7") == 5040);
}

}  // namespace
}  // namespace perflab::tetris
