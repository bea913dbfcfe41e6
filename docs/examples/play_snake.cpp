// A search plays a duel against the flood-fill player, with the installed library.
#include <iostream>

#include "snake/arena/referee.hpp"
#include "snake/arena/simple_players.hpp"
#include "snake/engine.hpp"

int main() {
  using namespace perflab::snake;

  const Engine engine = shipped_engine();
  SearchMemory memory;
  perflab::Random random(1);

  Position position = start_game({.snakes = 2}, random);
  while (!position.is_over()) {
    const Decision decision = engine.search(position, 0, {.limits = {.depth = 6}}, memory);
    const std::array moves{decision.move, flood_fill_move(position, 1, random)};
    position = engine.step(position, moves).position;
    play_chance(position, random);
  }
  std::cout << (position.snakes.empty() ? "nobody" : position.snakes[0].id) << " wins\n";
}
