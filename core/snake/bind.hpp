// Makes the engine of a configuration. Only generated sources, large_board.cpp and crowd.cpp
// include this file.
#pragma once

#include <concepts>

#include "snake/engine.hpp"
#include "snake/search/alpha_beta.hpp"
#include "snake/search/mcts.hpp"
#include "snake/simulator/step.hpp"
#include "snake/simulator/walk.hpp"

namespace perflab::snake {

template <class Slots>
concept Configuration =
    Bitboard<typename Slots::Bitboard> && Queue<typename Slots::Body> && requires {
      { Slots::head_index } -> std::convertible_to<bool>;
      { Slots::move_table } -> std::convertible_to<bool>;
      { Slots::by_reference } -> std::convertible_to<bool>;
      { Slots::shared_turn } -> std::convertible_to<bool>;
      { Slots::tuned_duel } -> std::convertible_to<bool>;
      { Slots::alpha_beta } -> std::convertible_to<bool>;
      { Slots::history } -> std::convertible_to<bool>;
      { Slots::transpositions } -> std::convertible_to<bool>;
    };

template <class Form, bool ByReference, bool SharesTurns>
Routines routines_of() {
  return {.play_turn = play_turn<Form>,
          .walk = Walker<Form, ByReference, SharesTurns>::run,
          .alpha_beta = AlphaBeta<Form>::run,
          .mcts = Mcts<Form>::run};
}

// It holds every board.
template <int Seating>
using LargeForm =
    Form<Words<10>, TrailBody, /*head_index*/ true, /*move_table*/ true, /*duel*/ false, Seating>;
static_assert(Words<10>::capacity > max_side * max_side);
static_assert(std::tuple_size_v<Trail> > (max_side * max_side) + max_depth);

template <Configuration Slots, bool IsDuel>
Routines small_board_routines() {
  using Small = Form<typename Slots::Bitboard, typename Slots::Body, Slots::head_index,
                     Slots::move_table, IsDuel>;
  return routines_of<Small, Slots::by_reference, Slots::shared_turn>();
}

template <Configuration Slots>
Engine bind() {
  return {.duel = small_board_routines<Slots, Slots::tuned_duel>(),
          .small_board = small_board_routines<Slots, false>(),
          .switches = {.alpha_beta = Slots::alpha_beta,
                       .history = Slots::history,
                       .transpositions = Slots::transpositions}};
}

}  // namespace perflab::snake
