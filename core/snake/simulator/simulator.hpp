// The rules of a turn, on bitboards. No food spawns and no hazard moves.
#pragma once

#include <algorithm>
#include <array>

#include "snake/position.hpp"
#include "snake/simulator/form.hpp"
#include "snake/simulator/grid.hpp"

namespace perflab::snake {

template <class Form>
class Simulator {
 public:
  using Bits = typename Form::Bits;
  using Front = typename Form::Front;
  using SnakeState = typename Form::SnakeState;
  using State = typename Form::State;

  // What all joint moves from one state have in common.
  struct Turn {
    State followed;
    std::array<std::array<Front, 4>, Form::seats> fronts;

    const Front& front(int seat, Move move) const { return fronts[seat][static_cast<int>(move)]; }
  };

  // The position must have passed its check, and fit the form.
  explicit Simulator(const Position& position)
      : grid_(position), constricts_(position.rules.constricts), start_(pack(position)) {}

  const Grid& grid() const { return grid_; }
  bool constricts() const { return constricts_; }
  const State& start() const { return start_; }

  // The seats of a game that is not over. A duel's are constants, so its loops unroll.
  static auto playing(const State& state) {
    if constexpr (Form::is_duel) {
      return std::array{0, 1};
    } else {
      return state.living;
    }
  }

  Square from_tail(const State& state, int seat, int index) const {
    return state.snakes[seat].body.from_tail(trails_[seat], index);
  }

  // A whole turn.
  void step(State& state, JointMove moves) {
    for (const int seat : playing(state)) {
      SnakeState& snake = state.snakes[seat];
      follow_head(snake, trails_[seat]);
      snake.front = advanced(snake.front, moves[seat], state.food);
    }
    settle(state);
  }

  // The same in two halves, of which the first is shared by all joint moves.
  Turn begin_turn(const State& state) {
    Turn turn{state, {}};
    for (const int seat : playing(state)) {
      follow_head(turn.followed.snakes[seat], trails_[seat]);
      for (const Move move : all_moves) {
        turn.fronts[seat][static_cast<int>(move)] =
            advanced(state.snakes[seat].front, move, state.food);
      }
    }
    return turn;
  }

  State finish_turn(const Turn& turn, JointMove moves) const {
    State state = turn.followed;
    for (const int seat : playing(state)) {
      state.snakes[seat].front = turn.front(seat, moves[seat]);
    }
    settle(state);
    return state;
  }

 private:
  // 1. The body follows the head, wherever that goes, and the tail leaves unless it is repeated.
  static void follow_head(SnakeState& snake, Trail& trail) {
    const bool grows = snake.growth() > 0;
    const Square neck = snake.front.square();
    snake.body.push_neck(trail, neck);
    snake.behind = snake.behind | Bits::only(neck);

    if (!grows) {
      snake.behind = snake.behind.without(Bits::only(snake.body.from_tail(trail, 0)));
      snake.body.pop_tail();
    }
  }

  // 2. The head moves, and pays for its square in health unless it eats there.
  Front advanced(Front front, Move move, const Bits& food) const {
    const Square target = Form::looks_up_moves ? grid_.look_up_target(front.square(), move)
                                               : grid_.compute_target(front.square(), move);
    const bool eats = food.has(target);
    const int health_left = std::min(front.health - grid_.cost(target), full_health);

    front.put_on(target);
    front.heading = move;
    front.health = eats ? full_health : health_left;
    front.length += static_cast<int>(eats);
    return front;
  }

  void settle(State& state) const {
    // 3. Eaten food goes. So do snakes without health, which are then in nobody's way.
    Bits heads;
    Bits obstacles;
    for (const int seat : playing(state)) {
      const SnakeState& snake = state.snakes[seat];
      heads = heads | Bits::only(snake.front.square());
      if (snake.front.health > 0) {
        obstacles = obstacles | segments_behind(snake);
      }
    }
    state.food = state.food.without(heads);

    // 4. All collisions are judged at once.
    Seats survivors;
    for (const int seat : playing(state)) {
      const Front& front = state.snakes[seat].front;
      survivors.add_if(seat, front.health > 0 && !obstacles.has(front.square()) &&
                                 !loses_head_to_head(state, seat));
    }
    state.living = survivors;

    if (constricts_) {
      constrict(state);
    }
  }

  // A snake of one segment that eats repeats its head, and so runs into itself.
  static Bits segments_behind(const SnakeState& snake) {
    const bool repeats_head = !Form::is_duel && snake.body.size() == 0 && snake.growth() > 0;
    return repeats_head ? Bits::only(snake.front.square()) : snake.behind;
  }

  static bool loses_head_to_head(const State& state, int seat) {
    const Front& own = state.snakes[seat].front;
    for (const int rival : playing(state)) {
      const Front& other = state.snakes[rival].front;
      if (rival != seat && other.square() == own.square() && other.health > 0 &&
          other.length >= own.length) {
        return true;
      }
    }
    return false;
  }

  // 5. Constrictors need no food, and their tails never leave.
  static void constrict(State& state) {
    state.food = {};
    for (const int seat : state.living) {
      SnakeState& snake = state.snakes[seat];
      snake.front.health = full_health;
      snake.front.length += static_cast<int>(snake.growth() == 0);
    }
  }

  State pack(const Position& position) {
    State state{};
    state.living = Seats::first(position.seats());
    for (const int seat : playing(state)) {
      state.snakes[seat] = pack(position, position.snakes[seat], trails_[seat]);
    }
    for (const Point food : position.food) {
      state.food = state.food | Bits::only(position.index_of(food));
    }
    return state;
  }

  static SnakeState pack(const Position& position, const Snake& snake, Trail& trail) {
    SnakeState packed{};
    packed.front.put_on(position.index_of(snake.head()));
    packed.front.length = snake.length();
    packed.front.health = snake.health;

    for (int index = snake.length() - 1; index > 0; --index) {
      const Point segment = snake.body[index];
      if (const Point ahead = snake.body[index - 1]; segment != ahead) {
        packed.body.push_neck(trail, position.index_of(segment));
        packed.behind = packed.behind | Bits::only(position.index_of(segment));
        packed.front.heading = position.move_between(segment, ahead).value_or(Move::up);
      }
    }
    return packed;
  }

  Grid grid_;
  bool constricts_;
  std::array<Trail, Form::seats> trails_{};
  State start_;
};

}  // namespace perflab::snake
