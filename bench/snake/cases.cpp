// walk/NAME: every sequence of joint moves to a depth, none of them back the way a snake came.
// search/NAME: the paranoid value at a depth.
#include <string>

#include "../common/runner.hpp"
#include "snake/arena/referee.hpp"
#include "snake/arena/simple_players.hpp"
#include "snake/engine.hpp"

namespace perflab::snake {

// The configuration that Meson's options choose. The build generates its definition.
Engine selected_engine();

namespace {

// A position from a seeded game between flood-fill players on 11×11.
struct Scene {
  int snakes;
  int turn;
  std::uint64_t seed;

  Position position(const Engine& engine) const {
    Random random(seed);
    Position current = start_game({.snakes = snakes}, random);
    while (current.turn < turn) {
      std::vector<Move> moves(current.seats());
      for (int seat = 0; seat < current.seats(); ++seat) {
        moves[seat] = flood_fill_move(current, seat, random);
      }
      current = engine.step(current, moves).position;
      play_chance(current, random);
    }
    return current;
  }
};

constexpr Scene duel{.snakes = 2, .turn = 0, .seed = 1};
constexpr Scene long_duel{.snakes = 2, .turn = 100, .seed = 1};
constexpr Scene four{.snakes = 4, .turn = 30, .seed = 1};

void walk_case(benchmark::State& state, Scene scene, int depth, std::uint64_t nodes) {
  const Engine engine = selected_engine();
  const Position position = scene.position(engine);

  WalkCounts counts;
  for ([[maybe_unused]] const auto iteration : state) {
    counts = engine.walk(position, {.depth = depth, .turns_back = false});
  }
  bench::report_answer(state, counts.nodes, nodes);
  bench::report_counter(state, "nodes", counts.nodes);
}

void search_case(benchmark::State& state, Scene scene, int depth, int score) {
  const Engine engine = selected_engine();
  const Position position = scene.position(engine);
  SearchMemory memory;

  Decision decision;
  for ([[maybe_unused]] const auto iteration : state) {
    decision = engine.search(position, 0, {.limits = {.depth = depth}}, memory);
  }

  // An answer has no sign, so scores count up from that of a loss.
  bench::report_answer(state, decision.score - loss_score, score - loss_score);
  bench::report_counter(state, "nodes", decision.nodes);
}

// The answers are those of the plain simulator and search in core/snake/tests.
void register_cases() {
  benchmark::RegisterBenchmark("walk/duel", walk_case, duel, 7, 1'309'302);
  benchmark::RegisterBenchmark("walk/deep-duel", walk_case, duel, 9, 69'483'825);
  benchmark::RegisterBenchmark("walk/long-duel", walk_case, long_duel, 7, 347'715);
  benchmark::RegisterBenchmark("walk/four", walk_case, four, 3, 416'790);

  benchmark::RegisterBenchmark("search/duel", search_case, duel, 7, 0);
  benchmark::RegisterBenchmark("search/long-duel", search_case, long_duel, 8, 127);
  benchmark::RegisterBenchmark("search/four", search_case, four, 3, -235);
}

}  // namespace
}  // namespace perflab::snake

int main(int argc, char** argv) {
  perflab::snake::register_cases();
  return perflab::bench::run_cases(argc, argv);
}
