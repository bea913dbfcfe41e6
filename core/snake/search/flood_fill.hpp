// Area control: floods the board from all heads at once, a step at a time.
//
// A square goes to the snake that arrives first. Of those that arrive together it goes to the
// longest, and to all of them if they are equally long. Tails leave as the steps pass.
#pragma once

#include <algorithm>
#include <array>

#include "snake/search/evaluation.hpp"
#include "snake/simulator/simulator.hpp"

namespace perflab::snake {

template <class Form>
class FloodFill {
 public:
  using Bits = typename Form::Bits;
  using State = typename Form::State;
  using Territories = std::array<Territory, Form::seats>;

  explicit FloodFill(const Simulator<Form>& simulator) : simulator_(simulator) {
    const Grid& grid = simulator.grid();
    for (Square square = 0; square < grid.outside(); ++square) {
      const auto add_if = [square](Bits& bits, bool is_in) {
        bits = is_in ? bits | Bits::only(square) : bits;
      };
      add_if(left_edge_, square % grid.width() == 0);
      add_if(right_edge_, square % grid.width() == grid.width() - 1);
      add_if(bottom_edge_, square < grid.width());
      add_if(passable_, grid.cost(square) < full_health);
      add_if(hazards_, grid.cost(square) > 1);
    }
  }

  // For a game that is not over.
  Territories survey(const State& state) const {
    return simulator_.grid().wraps() ? flood_from<true>(state) : flood_from<false>(state);
  }

 private:
  using BySeat = std::array<Bits, Form::seats>;

  struct Flood {
    Bits free;
    BySeat fronts;
    BySeat owned;
  };

  template <bool Wraps>
  [[gnu::flatten, gnu::noinline]] Territories flood_from(const State& state) const {
    Flood flood = begin_flood(state);
    Territories territories;

    for (int step = 1; advance<Wraps>(flood, state, step); ++step) {
      for (const int seat : simulator_.playing(state)) {
        int& distance = territories[seat].food_distance;
        distance = std::min(distance, (flood.fronts[seat] & state.food).any() ? step : far_food);
      }
    }

    for (const int seat : simulator_.playing(state)) {
      territories[seat].squares = flood.owned[seat].count();
      territories[seat].hazards = hazards_.any() ? (flood.owned[seat] & hazards_).count() : 0;
    }
    return territories;
  }

  Flood begin_flood(const State& state) const {
    Flood flood{passable_ | state.food, {}, {}};
    for (const int seat : simulator_.playing(state)) {
      flood.fronts[seat] = Bits::only(state.snakes[seat].front.square());
      flood.free = flood.free.without(state.snakes[seat].behind | flood.fronts[seat]);
    }
    return flood;
  }

  // Returns whether any snake has gained a square.
  template <bool Wraps>
  bool advance(Flood& flood, const State& state, int step) const {
    for (const int seat : simulator_.playing(state)) {
      const int leaving = step - 1 - state.snakes[seat].growth();
      if (!simulator_.constricts() && leaving >= 0 && leaving < state.snakes[seat].body.size()) {
        flood.free = flood.free | Bits::only(simulator_.from_tail(state, seat, leaving));
      }
    }

    Bits reached;
    Bits contested;
    for (const int seat : simulator_.playing(state)) {
      flood.fronts[seat] = neighbors<Wraps>(flood.fronts[seat]) & flood.free;
      contested = contested | (reached & flood.fronts[seat]);
      reached = reached | flood.fronts[seat];
    }
    if (Form::is_duel || contested.any()) {
      yield_to_longer(flood.fronts, state);
    }

    for (const int seat : simulator_.playing(state)) {
      flood.owned[seat] = flood.owned[seat] | flood.fronts[seat];
    }
    flood.free = flood.free.without(reached);
    return reached.any();
  }

  // The order does not matter: what a rival has yielded, a still longer snake holds.
  void yield_to_longer(BySeat& fronts, const State& state) const {
    for (const int seat : simulator_.playing(state)) {
      for (const int rival : simulator_.playing(state)) {
        if (state.snakes[rival].front.length > state.snakes[seat].front.length) {
          fronts[seat] = fronts[seat].without(fronts[rival]);
        }
      }
    }
  }

  // A step sideways is a shift by one, for all squares but those that it would take into another
  // row. A step up or down is a shift by the width. Bits past the top row are left for the caller.
  template <bool Wraps>
  Bits neighbors(const Bits& squares) const {
    const Grid& grid = simulator_.grid();

    // The remainder changes nothing, but tells the compiler that these shifts stay within a word.
    const int width = Form::is_duel ? standard_side : static_cast<unsigned>(grid.width()) % 32;
    const Bits sideways = (squares.without(right_edge_) << 1) | (squares.without(left_edge_) >> 1);
    const Bits within = sideways | (squares << width) | (squares >> width);
    if (!Wraps) {
      return within;
    }

    const int across = width - 1;
    const int upwards = width * ((Form::is_duel ? standard_side : grid.height()) - 1);
    return within | ((squares & right_edge_) >> across) | ((squares & left_edge_) << across) |
           ((squares & bottom_edge_) << upwards) | (squares >> upwards);
  }

  const Simulator<Form>& simulator_;
  Bits left_edge_;
  Bits right_edge_;
  Bits bottom_edge_;

  // A hazard that kills at any health is a wall.
  Bits passable_;
  Bits hazards_;
};

}  // namespace perflab::snake
