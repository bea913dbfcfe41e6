// Every job on more threads than there are cores. These also run under ThreadSanitizer.
#include "common/tests/catch.hpp"
#include "snake/arena/arena.hpp"

namespace perflab::snake {
namespace {

using perflab::testing::watched_on_many_threads;

TEST_CASE("many threads count and play as one does", "[threads]") {
  Random random(4);
  const Position start = start_game({}, random);
  const Engine engine = shipped_engine();
  CHECK(engine.perft(start, 5, watched_on_many_threads()) ==
        engine.perft(start, 5, {.threads = 1}));

  const Match match{
      .players = {Player::parse("alpha-beta,depth=2"), Player::parse("mcts,nodes=70")},
      .games = 12,
      .max_turns = 30};
  CHECK(play_match(engine, match, watched_on_many_threads()).players[0].score ==
        play_match(engine, match, {.threads = 1}).players[0].score);
  CHECK(play_match(engine, match, watched_on_many_threads(30)).stopped);
}

}  // namespace
}  // namespace perflab::snake
