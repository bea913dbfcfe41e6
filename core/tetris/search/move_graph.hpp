// A game whose moves are all listed, and all lie on a way to winning it.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "tetris/piece.hpp"

namespace perflab::tetris {

struct Move {
  std::uint32_t from;
  Piece piece;
  std::uint32_t to;

  auto operator<=>(const Move&) const = default;
};

class MoveGraph {
 public:
  using State = std::uint64_t;

  // States are numbered from 0, which is the won one. A move may be listed several times.
  MoveGraph(std::vector<Move> moves, std::uint32_t start);

  State start() const { return start_; }

  // Enough for a walk through it.
  int memo_bits() const;

  template <class Visit>
  bool any_move(State state, Piece piece, const Visit& visit) const {
    const std::size_t list = (state * piece_count) + index_of(piece);
    for (std::uint32_t move = list_starts_[list]; move < list_starts_[list + 1]; ++move) {
      if (visit(targets_[move])) {
        return true;
      }
    }
    return false;
  }

 private:
  std::uint32_t start_;

  // There is a list of targets for each state and piece.
  std::vector<std::uint32_t> list_starts_;
  std::vector<std::uint32_t> targets_;
};

}  // namespace perflab::tetris
