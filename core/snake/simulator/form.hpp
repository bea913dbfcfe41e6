// The compile-time choices of a simulator, and the state that they give.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "snake/simulator/bits.hpp"
#include "snake/simulator/bodies.hpp"
#include "snake/simulator/moves.hpp"

namespace perflab::snake {

inline constexpr int standard_side = 11;

// A state has room for this many snakes, unless a game has more.
inline constexpr int usual_seats = 8;

template <Bitboard BitsChoice, Queue BodyChoice, bool KeepsHead, bool LooksUpMoves, bool IsDuel,
          int Seating = usual_seats>
struct Form {
  using Bits = BitsChoice;
  using Body = BodyChoice;

  // Whether a head is a square's number, or else a bitboard that must be scanned.
  static constexpr bool keeps_head = KeepsHead;
  static constexpr bool looks_up_moves = LooksUpMoves;

  // Two snakes of several segments on the standard board, in a game that ends with the first death.
  static constexpr bool is_duel = IsDuel;
  static constexpr int seats = IsDuel ? 2 : Seating;

  // The part of a snake that depends on which move it makes.
  struct Front {
    std::conditional_t<KeepsHead, Square, Bits> head{};
    std::uint16_t length = 0;
    std::int16_t health = 0;
    Move heading = Move::up;

    Square square() const {
      if constexpr (KeepsHead) {
        return head;
      } else {
        return head.lowest();
      }
    }

    void put_on(Square square) {
      if constexpr (KeepsHead) {
        head = square;
      } else {
        head = Bits::only(square);
      }
    }
  };

  struct SnakeState {
    // The squares behind the head, as a set and in order. A repeated tail is there once.
    Bits behind;
    Front front;
    Body body;

    // The number of turns for which the tail stays where it is.
    int growth() const { return front.length - 1 - body.size(); }
  };

  struct State {
    std::array<SnakeState, seats> snakes;
    Bits food;
    Seats living;
  };
};

}  // namespace perflab::snake
