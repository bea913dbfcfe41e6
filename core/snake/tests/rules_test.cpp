#include <algorithm>

#include "common/tests/catch.hpp"
#include "snake/arena/referee.hpp"
#include "snake/request.hpp"
#include "snake/tests/reference.hpp"

namespace perflab::snake {
namespace {

using enum Move;

Snake snake_on(const std::string& id, std::vector<Point> body, int health = 50) {
  return {.id = id, .health = health, .body = std::move(body)};
}

Step stepped(const Position& position, const std::vector<Move>& moves) {
  Step step = shipped_engine().step(position, moves);
  CHECK(step.position == reference::step(position, moves).position);
  return step;
}

// As in "a:wall b:hazard".
std::string fates(const Position& position, const std::vector<Move>& moves) {
  std::string text;
  for (const auto& [snake, cause] : stepped(position, moves).eliminations) {
    text.append(text.empty() ? "" : " ").append(snake.id).append(":").append(name_of(cause));
  }
  return text;
}

// Plays a game to its end, and counts the ways in which its snakes die.
void compare_game(const Engine& engine, Random& random, std::map<Cause, int>& causes) {
  for (Position position = reference::random_start(random);
       !position.snakes.empty() && position.turn < 300;) {
    const std::vector<Move> moves = reference::random_moves(position, random);
    const Step expected = reference::step(position, moves);
    const Step step = engine.step(position, moves);
    if (step.position != expected.position || step.eliminations != expected.eliminations) {
      FAIL("another step from " << write_request(position, 0));
    }

    for (const Elimination& elimination : step.eliminations) {
      ++causes[elimination.cause];
    }
    position = step.position;
    play_chance(position, random);
  }
}

TEST_CASE("seeded games agree with the plain simulator in every ruleset", "[rules]") {
  Random random(1);
  std::map<Cause, int> causes;
  for (int game = 0; game < testing::trials(3000); ++game) {
    compare_game(shipped_engine(), random, causes);
  }
  for (const auto& [label, engine] : every_engine()) {
    INFO(label);
    for (int game = 0; game < testing::trials(40); ++game) {
      compare_game(engine, random, causes);
    }
  }

  CHECK(causes.size() == 6);
  for (const auto& [cause, count] : causes) {
    CHECK(count > testing::trials(100));
  }
}

TEST_CASE("every walk counts what the plain one does", "[rules]") {
  Random random(2);
  for (int round = 0; round < testing::trials(60); ++round) {
    const Position position = reference::random_position(random, 5);
    const int depth = std::array{0, 7, 4, 2, 2, 1}.at(position.seats());
    INFO(write_request(position, 0));

    // Only on a real board does a body show which way its snake came.
    const bool is_roomy = std::min(position.width, position.height) > 2 &&
                          std::ranges::min(position.snakes, {}, &Snake::length).length() > 1;
    const bool turns_back = !is_roomy || round % 2 == 0;
    const WalkCounts expected = reference::walk(position, depth, turns_back);
    for (const auto& [label, engine] : every_engine()) {
      INFO(label);
      const WalkCounts counts = engine.walk(position, {.depth = depth, .turns_back = turns_back});
      REQUIRE(counts.nodes == expected.nodes);
      REQUIRE(counts.going_on == expected.going_on);
    }
  }
}

TEST_CASE("perft does not depend on its parts and threads", "[rules]") {
  Random random(3);
  for (int round = 0; round < testing::trials(40); ++round) {
    const Position position = reference::random_position(random, 5);
    const int depth = std::array{0, 9, 6, 4, 3, 2}.at(position.seats());
    const auto whole = shipped_engine().walk(position, {.depth = depth}).going_on;
    CHECK(shipped_engine().perft(position, depth, {.threads = 1 + (7 * (round % 2))}) ==
          std::vector(whole.begin() + 1, whole.begin() + 1 + depth));
  }
}

TEST_CASE("a stopped perft gives only whole depths", "[rules]") {
  Random random(4);
  const Position start = start_game({}, random);
  int asked = 0;
  const auto counts =
      shipped_engine().perft(start, 40, {.should_stop = [&] { return ++asked > 40; }});
  REQUIRE(!counts.empty());
  CHECK(counts == shipped_engine().perft(start, static_cast<int>(counts.size())));
}

TEST_CASE("a head-to-head goes to the snake that is strictly longer", "[basics]") {
  Position position{
      .snakes = {snake_on("a", {{4, 5}, {3, 5}, {2, 5}}), snake_on("b", {{6, 5}, {7, 5}, {8, 5}})}};
  CHECK(fates(position, {right, left}) == "a:head-to-head b:head-to-head");

  position.snakes[1].body.push_back({8, 5});
  CHECK(fates(position, {right, left}) == "a:head-to-head");

  position.snakes.push_back(snake_on("c", {{5, 4}, {5, 3}, {5, 2}, {5, 1}}));
  CHECK(fates(position, {right, left, up}) == "a:head-to-head b:head-to-head c:head-to-head");

  position.snakes[2].health = 1;
  CHECK(fates(position, {right, left, up}) == "a:head-to-head c:starvation");
}

TEST_CASE("snakes that swap heads both die", "[basics]") {
  const Position position{.snakes = {snake_on("a", {{4, 9}, {3, 9}, {2, 9}, {1, 9}}),
                                     snake_on("b", {{5, 9}, {6, 9}, {7, 9}})}};
  CHECK(fates(position, {right, left}) == "a:other-body b:other-body");
}

TEST_CASE("a tail is free as it leaves, but not after a meal", "[basics]") {
  Position position{
      .snakes = {snake_on("a", {{1, 5}, {0, 5}, {0, 4}}), snake_on("b", {{4, 5}, {3, 5}, {2, 5}})},
      .food = {{5, 5}}};
  CHECK(fates(position, {right, right}).empty());

  position = stepped(position, {right, right}).position;
  CHECK(position.snakes[1].body == std::vector<Point>{{5, 5}, {4, 5}, {3, 5}, {3, 5}});
  CHECK(fates(position, {right, right}) == "a:other-body");
}

TEST_CASE("a snake that starves or leaves the board is in nobody's way", "[basics]") {
  const Position position{.snakes = {snake_on("a", {{1, 1}, {1, 2}, {1, 3}}),
                                     snake_on("b", {{0, 0}, {1, 0}, {2, 0}}, 1)}};
  CHECK(fates(position, {down, up}) == "b:starvation");
  CHECK(fates(position, {down, left}) == "b:wall");
}

TEST_CASE("hazards stack, heal, and spare a snake that eats", "[basics]") {
  Position position{.snakes = {snake_on("a", {{1, 1}, {1, 2}, {1, 3}})},
                    .hazards = {{2, 1}, {2, 1}}};
  const auto health = [&] { return stepped(position, {right}).position.snakes.at(0).health; };
  CHECK(health() == 21);

  position.rules.hazard_damage = -30;
  CHECK(health() == 100);

  position.rules.hazard_damage = 128;
  CHECK(fates(position, {right}) == "a:hazard");

  position.rules.hazard_damage = 1 << 30;
  position.hazards.resize(70'000, {2, 1});
  CHECK(shipped_engine().step(position, std::array{right}).position.snakes.empty());

  position.snakes[0].health = 1;
  position.food = {{2, 1}};
  CHECK(health() == 100);
}

TEST_CASE("a snake that fills the board can still follow its tail", "[basics]") {
  Position ring{.rules = {.solo = true}, .width = 24, .height = 25};
  std::vector<Point> body;
  for (int x = 0; x < ring.width; ++x) {
    for (int step = 1; step < ring.height; ++step) {
      body.push_back({x, x % 2 == 0 ? step : ring.height - step});
    }
  }
  for (int x = ring.width - 1; x >= 0; --x) {
    body.push_back({x, 0});
  }
  ring.snakes = {snake_on("a", body, 100)};
  CHECK(shipped_engine().perft(ring, max_depth) == std::vector<std::uint64_t>(max_depth, 1));
}

}  // namespace
}  // namespace perflab::snake
