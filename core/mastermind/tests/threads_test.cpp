// Every job on more threads than there are cores. These also run under ThreadSanitizer.
#include "common/tests/catch.hpp"
#include "common/tests/folder.hpp"
#include "mastermind/engine.hpp"
#include "mastermind/tests/thorough_engine.hpp"

namespace perflab::mastermind::testing {
namespace {

using perflab::testing::watched_on_many_threads;

TEST_CASE("many threads prove the tree of one, also across a stop", "[threads]") {
  const perflab::testing::Folder folder;
  RunControl control = watched_on_many_threads(40);
  control.checkpoint = folder.path / "state";
  CHECK(thorough_engine().search({}, {}, control).stopped);

  control.should_stop = {};
  const Finding finding = thorough_engine().search({}, {}, control);
  CHECK((finding.resumed && finding.threads == 8));
  CHECK(finding.strategy == thorough_engine().solve_exact({}).strategy);
}

TEST_CASE("many threads search narrowly, for the depth and in little memory", "[threads]") {
  const Engine engine = thorough_engine();
  const RunControl control = watched_on_many_threads();

  CHECK(engine.search({}, {.width = 4}, control).value ==
        engine.search({}, {.width = 4}, {.threads = 1}).value);
  CHECK(engine.search({.objective = Objective::depth}, {}, control).value == 5);
  CHECK(engine.search({.rules = {.consistent = true}}, {.memory = 32 << 20}, control).value ==
        5660);
}

TEST_CASE("many threads play a heuristic", "[threads]") {
  const HeuristicProblem problem{.rules = {5, 8}, .first = Code(0x11223)};
  const Engine engine = thorough_engine();

  CHECK(engine.solve_heuristic(problem, watched_on_many_threads()).summary.total() == 183775);
  CHECK_THROWS_AS(engine.solve_heuristic(problem, watched_on_many_threads(30)), Stopped);
}

}  // namespace
}  // namespace perflab::mastermind::testing
