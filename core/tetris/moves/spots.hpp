#pragma once

#include <array>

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

}  // namespace perflab::tetris
