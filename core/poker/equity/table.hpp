// A problem after its checks, with every hand removed that a known card rules out.
#pragma once

#include <span>
#include <vector>

#include "poker/equity/problem.hpp"
#include "poker/suit_symmetry.hpp"

namespace perflab::poker {

inline constexpr int board_size = 5;

struct Seat {
  // The range's place in the problem.
  std::size_t player = 0;

  // In rising order, and never empty.
  std::vector<CardSet> holes;
  std::vector<Weight> weights;
};

// Whether any of these seats has hands of different weights.
bool has_mixed_weights(std::span<const Seat> seats);

struct Table {
  // Throws InputError.
  explicit Table(const Problem& problem);

  // The suits that neither the board, the deck nor any range tells apart.
  Twins twins() const;

  int cards_to_come() const { return board_size - board.size(); }

  // From the narrowest range to the widest.
  std::vector<Seat> seats;
  CardSet board;

  // The cards that are neither known nor sure to be in a hand.
  CardSet deck;

  // The ways to complete the board, once all have their cards.
  std::uint64_t boards_per_deal = 0;
};

}  // namespace perflab::poker
