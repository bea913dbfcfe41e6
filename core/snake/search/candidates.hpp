// The moves that a search tries.
#pragma once

#include <array>

#include "snake/simulator/simulator.hpp"

namespace perflab::snake {

template <class Form>
using Candidates = std::array<MoveList, Form::seats>;

// Leaves out the moves that hit a wall, starve, or hit the body of a snake that need do neither.
// A snake with no other move gets one, by which it stays in its rivals' way if it can.
//
// In a duel this cannot change a value: such a move loses at once, unless the rival has no better
// one either, and then every other move wins. With more snakes, it assumes that none dies on
// purpose.
template <class Form>
Candidates<Form> candidates(const typename Simulator<Form>::Turn& turn) {
  const auto playing = Simulator<Form>::playing(turn.followed);

  std::array<MoveList, Form::seats> fed;
  typename Form::Bits obstacles;
  for (const int seat : playing) {
    for (const Move move : all_moves) {
      fed[seat].add_if(move, turn.front(seat, move).health > 0);
    }
    if (fed[seat].size > 0) {
      obstacles = obstacles | turn.followed.snakes[seat].behind;
    }
  }

  Candidates<Form> lists;
  lists.fill(MoveList::only(Move::up));
  for (const int seat : playing) {
    MoveList safe;
    for (const Move move : fed[seat]) {
      safe.add_if(move, !obstacles.has(turn.front(seat, move).square()));
    }
    lists[seat] = safe.size > 0 ? safe : MoveList::only(fed[seat].moves[0]);
  }
  return lists;
}

}  // namespace perflab::snake
