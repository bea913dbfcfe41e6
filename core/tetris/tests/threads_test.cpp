// Every job on more threads than there are cores. These also run under ThreadSanitizer.
#include "common/tests/catch.hpp"
#include "tetris/engine.hpp"
#include "tetris/selections.hpp"

namespace perflab::tetris {
namespace {

using perflab::testing::watched_on_many_threads;

TEST_CASE("many threads find the queues, the solutions and the cover of one", "[threads]") {
  const Problem problem{.field = Picture::parse("XXXX______/XXXX______/XXXX______/XXXX______"),
                        .play = {.pattern = Pattern::parse("T,*p6")}};
  const Engine engine = shipped_engine();
  const RunControl many = watched_on_many_threads();

  CHECK(engine.percent(problem, many).successes.words ==
        engine.percent(problem, {.threads = 1}).successes.words);

  const SolutionSet set = engine.path(problem, many);
  CHECK(set.solutions.size() == engine.path(problem, {.threads = 1}).solutions.size());
  CHECK(approximate_cover(set, many).solutions.size() ==
        approximate_cover(set, {.threads = 1}).solutions.size());
  CHECK(engine.percent(problem, watched_on_many_threads(4)).stopped());
}

}  // namespace
}  // namespace perflab::tetris
