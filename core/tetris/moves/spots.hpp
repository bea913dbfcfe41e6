#pragma once

#include <array>
#include "tetris/movement.hpp"
#include "tetris/piece.hpp"

namespace perflab::tetris {

// By orientation, the positions at which a piece can lock below the height. Those of orientations
// that look alike are merged into the first.
template <class Word>
using Spots = std::array<Word, orientation_count>;

template <class Word>
constexpr Spots<Word> merge_look_alikes(Piece piece, const Spots<Word>& apart) {
  Spots<Word> merged{};
  for (int orientation = 0; orientation < orientation_count; ++orientation) {
    merged[shape_of(piece, orientation).look_alike] |= apart[orientation];
  }
  return merged;
}

// Tries every step from one position after another. It takes any kick table.
Spots<Wide> spots_one_by_one(const Movement& movement, Wide board, Piece piece);

// By orientation, all the positions below the height that those steps reach, resting or not.
Spots<Wide> positions_passed(const Movement& movement, Wide board, Piece piece);

// By piece, a flood whose shapes and kicks are constants.
using CompiledFloods = std::array<Spots<Narrow> (*)(Narrow board), piece_count>;

// Those of the movement, or null if its kicks are not among the games' own.
const CompiledFloods* compiled_floods(const Movement& movement);

}  // namespace perflab::tetris
