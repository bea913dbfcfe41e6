// Every job on more threads than there are cores. These also run under ThreadSanitizer.
#include "common/tests/catch.hpp"
#include "poker/card_text.hpp"
#include "poker/engine.hpp"

namespace perflab::poker {
namespace {

using perflab::testing::watched_on_many_threads;

TEST_CASE("Many threads count and sample as one does", "[threads]") {
  const Problem problem{.ranges = {parse_range("QQ+,AKs"), parse_range("random")},
                        .board = parse_cards("Th7d2s")};
  const Engine engine = shipped_engine();

  for (const Effort& effort : {Effort{}, Effort{.samples = 500'000}}) {
    CHECK(engine.equity(problem, effort, watched_on_many_threads()).players[0].equity ==
          engine.equity(problem, effort, {.threads = 1}).players[0].equity);
  }
  CHECK(engine.equity(problem, {.samples = 1U << 30}, watched_on_many_threads(30)).stopped);
}

}  // namespace
}  // namespace perflab::poker
