#include <algorithm>

#include "common/tests/catch.hpp"
#include "snake/arena/referee.hpp"
#include "snake/main_line.hpp"
#include "snake/request.hpp"
#include "snake/tests/reference.hpp"

namespace perflab::snake {
namespace {

Decision searched(const Position& position, const Effort& effort, int seat = 0,
                  const Engine& engine = shipped_engine()) {
  static SearchMemory memory;
  return engine.search(position, seat, effort, memory);
}

Effort to_depth(int depth) { return {.limits = {.depth = depth}}; }

Effort by_mcts(std::uint64_t nodes) {
  return {.searcher = Searcher::mcts, .limits = {.nodes = nodes}};
}

// "a" runs along the wall with "b" beside it and ahead, so "b" wins by turning down.
const Position cut_off{
    .snakes = {{.id = "a", .body = {{4, 0}, {3, 0}, {2, 0}, {1, 0}}},
               {.id = "b", .body = {{6, 1}, {5, 1}, {4, 1}, {3, 1}, {2, 1}, {1, 1}, {0, 1}}}}};

TEST_CASE("every search has the value of plain minimax, and a move that attains it", "[search]") {
  Random random(5);
  for (int round = 0; round < testing::trials(80); ++round) {
    const Position position = reference::random_position(random, 5);
    const int seat = static_cast<int>(random.below(position.seats()));
    const int depth = std::array{0, 5, 3, 2, 1, 1}.at(position.seats());
    INFO(write_request(position, seat));

    // Leaving out fatal moves cannot change the value of a duel.
    const bool tries_all = position.seats() <= 2 && !position.rules.solo;
    const int expected = reference::value(position, seat, depth, tries_all);
    for (const auto& [label, engine] : every_engine()) {
      INFO(label);
      REQUIRE(searched(position, to_depth(depth), seat, engine).score == expected);
    }

    const Move move = searched(position, to_depth(depth), seat).move;
    CHECK(reference::value(position, seat, depth, tries_all, move) == expected);
  }
}

TEST_CASE("cut-offs, order and the table keep the value of deep searches", "[search]") {
  Engine minimax = shipped_engine();
  minimax.switches = {.alpha_beta = false, .history = false, .transpositions = false};

  Random random(6);
  for (int round = 0; round < testing::trials(400); ++round) {
    Position position = reference::random_position(random, 3);
    if (position.squares() > 121) {
      continue;
    }

    // Only the lines of short snakes meet again.
    for (Snake& snake : position.snakes) {
      snake.body.resize(std::min(snake.length(), round % 2 == 0 ? 2 : max_length));
    }
    INFO(write_request(position, 0));

    const int depth = std::array{0, 7, 4, 2}.at(position.seats());
    const Decision decision = searched(position, to_depth(depth));
    REQUIRE(decision.score == searched(position, to_depth(depth), 0, minimax).score);

    const std::vector<PlayedTurn> line = play_line(shipped_engine(), position, decision.line);
    REQUIRE(line.front().moves[0] == decision.move);
    REQUIRE(reference::score(position, 0, line.back().step.position, decision.line.length) ==
            decision.score);
  }
}

TEST_CASE("both searchers see a forced win", "[search]") {
  const Decision decision = searched(cut_off, {.limits = {.nodes = 1'000'000}}, 1);
  CHECK(decision.verdict() == Verdict::win);
  CHECK(decision.turns_to_verdict() == 2);
  CHECK(decision.depth == 2);
  CHECK(decision.move == Move::down);

  CHECK(searched(cut_off, to_depth(5), 0).verdict() == Verdict::loss);
  CHECK(searched(cut_off, by_mcts(3000), 1).score > 900);
}

TEST_CASE("a search repeats exactly, and keeps to its nodes", "[search]") {
  Random random(7);
  for (int round = 0; round < testing::trials(100); ++round) {
    const Position position = reference::random_position(random, max_snakes);
    const Searcher searcher = round % 2 == 0 ? Searcher::mcts : Searcher::alpha_beta;
    const Effort effort{.searcher = searcher, .limits = {.nodes = 1 + random.below(2000)}};
    INFO(write_request(position, 0));

    SearchMemory fresh;
    const Decision first = shipped_engine().search(position, 0, effort, fresh);
    const Decision again = searched(position, effort);
    CHECK(first.nodes <= effort.limits.nodes);
    CHECK(std::tie(first.move, first.nodes, first.score, first.depth) ==
          std::tie(again.move, again.nodes, again.score, again.depth));
    CHECK(std::ssize(play_line(shipped_engine(), position, first.line)) == first.line.length);
  }
}

TEST_CASE("MCTS makes the same choices in every configuration", "[search]") {
  Random random(8);
  for (int round = 0; round < testing::trials(10); ++round) {
    const Position position = reference::random_position(random, 4);
    const Decision expected = searched(position, by_mcts(300));
    for (const auto& [label, engine] : every_engine()) {
      INFO(label);
      const Decision decision = searched(position, by_mcts(300), 0, engine);
      CHECK(std::tie(decision.move, decision.score) == std::tie(expected.move, expected.score));
    }
  }
}

TEST_CASE("a search that is stopped at once still avoids the wall", "[search]") {
  Random random(9);
  Position position = start_game({.snakes = 8}, random);
  position.snakes[0].body = {{0, 10}, {1, 10}, {2, 10}};
  for (const Searcher searcher : {Searcher::alpha_beta, Searcher::mcts}) {
    SearchMemory memory;
    const Decision decision = shipped_engine().search(position, 0, {.searcher = searcher}, memory,
                                                      {.deadline = deadline_after(Seconds(0))});
    CHECK(decision.stopped);
    CHECK(decision.move == Move::down);
  }
}

TEST_CASE("limits that make no sense are refused", "[basics]") {
  const auto refusal_of = [](const Effort& effort, int seat = 0) {
    return testing::refusal([&] { searched(cut_off, effort, seat); });
  };
  CHECK_THAT(refusal_of({}), testing::mentions("needs a depth"));
  CHECK_THAT(refusal_of(to_depth(65)), testing::mentions("from 1 to 64"));
  CHECK_THAT(refusal_of(by_mcts(0)), testing::mentions("one node"));
  CHECK_THAT(refusal_of({Searcher::mcts, {.depth = 2}}), testing::mentions("no fixed depth"));
  CHECK_THAT(refusal_of(to_depth(1), 2), testing::mentions("seat 2"));
}

}  // namespace
}  // namespace perflab::snake
