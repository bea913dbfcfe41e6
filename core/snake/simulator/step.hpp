// One turn, from a plain position to a plain position.
#pragma once

#include <vector>

#include "snake/routines.hpp"
#include "snake/simulator/simulator.hpp"

namespace perflab::snake {

template <class Form>
MovedSnakes play_turn(const Position& position, JointMove moves) {
  Simulator<Form> simulator(position);
  typename Form::State state = simulator.start();
  simulator.step(state, moves);

  MovedSnakes moved{.snakes = position.snakes, .living = state.living};
  for (int seat = 0; seat < position.seats(); ++seat) {
    const typename Form::SnakeState& packed = state.snakes[seat];
    Snake& snake = moved.snakes[seat];

    // The simulator has only one square for all that lies outside.
    const bool is_outside = packed.front.square() == simulator.grid().outside();
    snake.health = is_outside ? snake.health - 1 : std::max<int>(packed.front.health, 0);
    snake.body = {is_outside ? position.neighbor(snake.head(), moves[seat])
                             : position.point_at(packed.front.square())};

    for (int index = packed.body.size() - 1; index >= 0; --index) {
      snake.body.push_back(position.point_at(simulator.from_tail(state, seat, index)));
    }
    const Point tail = snake.body.back();
    snake.body.resize(packed.front.length, tail);
  }

  for (const Point food : position.food) {
    if (state.food.has(position.index_of(food))) {
      moved.food.push_back(food);
    }
  }
  return moved;
}

}  // namespace perflab::snake
