#include "snake/arena/arena.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "common/tests/catch.hpp"

namespace perflab::snake {
namespace {

Match match_between(const std::string& first, const std::string& second, int games) {
  return {.players = {Player::parse(first), Player::parse(second)}, .games = games};
}

TEST_CASE("every start is legal, and fair", "[basics]") {
  Random random(11);
  for (int side = min_start_side; side <= max_side; ++side) {
    const Position start = start_game({.width = side, .height = 32 - side, .snakes = 8}, random);
    CHECK_NOTHROW(start.check());
  }
  for (int side = min_crowd_side; side <= max_side; ++side) {
    CHECK_NOTHROW(start_game({.width = side, .height = 36 - side, .snakes = 16}, random).check());
  }

  const Position start = start_game({.snakes = 8}, random);
  CHECK(start.food.size() == 9);
  for (int seat = 0; seat < start.seats(); ++seat) {
    CHECK(std::abs(start.food[seat].x - start.snakes[seat].head().x) == 1);
    CHECK(std::abs(start.food[seat].y - start.snakes[seat].head().y) == 1);
  }
}

TEST_CASE("a royale loses one whole row or column at a time", "[basics]") {
  Random random(12);
  Position position{.rules = {.shrinks = true, .turns_between_shrinks = 3}};
  for (position.turn = 1; position.turn < 90; ++position.turn) {
    play_chance(position, random);

    std::vector<Point> safe;
    for (int index = 0; index < position.squares(); ++index) {
      if (std::ranges::count(position.hazards, position.point_at(index)) == 0) {
        safe.push_back(position.point_at(index));
      }
    }
    REQUIRE(std::ssize(safe) + std::ssize(position.hazards) == position.squares());
    if (!safe.empty()) {
      const int width = safe.back().x - safe.front().x + 1;
      const int height = safe.back().y - safe.front().y + 1;
      REQUIRE(width * height == static_cast<int>(safe.size()));
      REQUIRE(width + height == 22 - (position.turn / 3));
    }
  }
  CHECK(std::ssize(position.hazards) == position.squares());
}

TEST_CASE("food is topped up, and otherwise spawns by its chance", "[basics]") {
  Random random(13);
  int spawned = 0;
  for (int round = 0; round < 2000; ++round) {
    Position position{.rules = {.minimum_food = 3}};
    play_chance(position, random);
    REQUIRE(position.food.size() == 3);
    play_chance(position, random);
    spawned += static_cast<int>(position.food.size()) - 3;
  }
  CHECK(std::abs(spawned - 300) < 60);
}

TEST_CASE("stronger players win, on any number of threads", "[search]") {
  for (const auto& [strong, weak] : {std::pair{"flood-fill", "random"},
                                     {"alpha-beta,depth=4", "flood-fill"},
                                     {"mcts,nodes=1500", "flood-fill"}}) {
    INFO(strong);
    const Match match = match_between(weak, strong, 20);
    const MatchResult result = play_match(shipped_engine(), match, {.threads = 8});
    CHECK(result.players[1].low > 0.5);
    CHECK(result.mean_turns == play_match(shipped_engine(), match, {.threads = 1}).mean_turns);
  }
}

TEST_CASE("scores share out every game, and have Wilson's interval", "[search]") {
  Match match = match_between("flood-fill", "flood-fill", 100);
  match.setting.snakes = 1;
  match.max_turns = 5;
  const PlayerResult even = play_match(shipped_engine(), match).players[0];
  CHECK(std::tuple(even.wins, even.draws, even.score) == std::tuple(0, 100, 0.5));
  CHECK(std::abs(even.low - 0.4038) < 1e-4);
  CHECK(std::abs(even.high - 0.5962) < 1e-4);

  match = match_between("random", "random", 200);
  match.setting.snakes = 3;
  const MatchResult result = play_match(shipped_engine(), match);
  CHECK(result.players[0].wins + result.players[1].wins + result.players[0].draws == 200);
  CHECK((result.players[0].low < 0.5 && result.players[0].high > 0.5));
}

TEST_CASE("a stopped match counts its finished games", "[search]") {
  std::atomic<bool> must_stop = false;
  const MatchResult result =
      play_match(shipped_engine(), match_between("random", "random", 100),
                 {.threads = 1,
                  .should_stop = [&] { return must_stop.load(); },
                  .on_progress = [&](const Progress& now) { must_stop = now.share > 0.095; }});
  CHECK(result.stopped);
  CHECK(result.games == 10);
}

TEST_CASE("players are read leniently, and refused clearly", "[basics]") {
  const Player player = Player::parse(" Alpha_Beta, Depth=3 ,time-ms=7");
  CHECK(player.name == "alpha-beta,depth=3,time-ms=7");
  CHECK(player.limits.depth == 3);
  CHECK(player.limits.time == std::chrono::milliseconds(7));

  for (const auto& each : {std::pair{"greedy", "no player"},
                           {"mcts,speed=1", "no limit"},
                           {"mcts,nodes", "whole number"},
                           {"auto,depth=65", "1 to 64"},
                           {"random,depth=1", "takes no limits"}}) {
    CHECK_THAT(testing::refusal([&] { Player::parse(each.first); }),
               testing::mentions(each.second));
  }
}

}  // namespace
}  // namespace perflab::snake
