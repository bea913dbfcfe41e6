// Small sets of seats and of moves.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "snake/position.hpp"

namespace perflab::snake {

// Iterates from the lowest seat up.
class Seats {
 public:
  constexpr Seats() = default;

  static constexpr Seats first(int count) { return Seats((1U << count) - 1); }

  constexpr bool has(int seat) const { return ((mask_ >> seat) & 1) != 0; }
  constexpr bool any() const { return mask_ != 0; }
  constexpr bool several() const { return (mask_ & (mask_ - 1)) != 0; }

  constexpr void add_if(int seat, bool is_in) { mask_ |= static_cast<unsigned>(is_in) << seat; }
  constexpr Seats without(int seat) const { return Seats(mask_ & ~(1U << seat)); }

  constexpr Seats begin() const { return *this; }
  constexpr Seats end() const { return {}; }
  constexpr int operator*() const { return std::countr_zero(mask_); }
  constexpr void operator++() { mask_ &= mask_ - 1; }
  constexpr bool operator==(const Seats&) const = default;

 private:
  explicit constexpr Seats(unsigned mask) : mask_(mask) {}

  unsigned mask_ = 0;
};

// A move for each seat.
class JointMove {
 public:
  constexpr Move operator[](int seat) const { return static_cast<Move>((code_ >> (2 * seat)) & 3); }

  // The seat must not have been given a move yet.
  constexpr JointMove with(int seat, Move move) const {
    JointMove result;
    result.code_ = code_ | (static_cast<unsigned>(move) << (2 * seat));
    return result;
  }

  constexpr std::uint32_t code() const { return code_; }
  constexpr bool operator==(const JointMove&) const = default;

 private:
  std::uint32_t code_ = 0;
};

// The moves of the first eight seats, for a table that must stay small. The others read as up.
class ShortJointMove {
 public:
  ShortJointMove() = default;
  explicit constexpr ShortJointMove(JointMove moves)
      : code_(static_cast<std::uint16_t>(moves.code())) {}

  constexpr Move operator[](int seat) const {
    return static_cast<Move>((unsigned{code_} >> (2 * seat)) & 3);
  }

 private:
  std::uint16_t code_ = 0;
};

// The moves that one snake tries, in order.
struct MoveList {
  std::array<Move, 4> moves{};
  std::uint8_t size = 0;

  static constexpr MoveList only(Move move) { return {{move}, 1}; }

  constexpr void add_if(Move move, bool is_in) {
    moves[size] = move;
    size += static_cast<int>(is_in);
  }

  constexpr Move* begin() { return moves.data(); }
  constexpr Move* end() { return moves.data() + size; }
  constexpr const Move* begin() const { return moves.data(); }
  constexpr const Move* end() const { return moves.data() + size; }
};

// Calls `visit` with every way to take one move from each list, the first moves first, until it
// returns false. An empty seat needs a list of one move.
template <std::size_t SeatCount, std::size_t SeatsLeft = SeatCount, class Visit>
[[gnu::always_inline]] inline bool for_each_joint_move(const std::array<MoveList, SeatCount>& lists,
                                                       const Visit& visit, JointMove chosen = {}) {
  if constexpr (SeatsLeft == 0) {
    return visit(chosen);
  } else {
    constexpr int seat = SeatsLeft - 1;
    for (const Move move : lists[seat]) {
      if (!for_each_joint_move<SeatCount, seat>(lists, visit, chosen.with(seat, move))) {
        return false;
      }
    }
    return true;
  }
}

}  // namespace perflab::snake
