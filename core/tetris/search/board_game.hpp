// The game of placing pieces anywhere they can lock, until the board is clear.
#pragma once

#include "tetris/board.hpp"
#include "tetris/moves/mover.hpp"

namespace perflab::tetris {

template <class Word>
struct BoardGame {
  using State = Word;

  const Mover& mover;
  Word first_board;
  bool wall_pruning;

  Word start() const { return first_board; }

  // Moves that leave no open cell under the piece come first, as they win far more often.
  template <class Visit>
  bool any_move(Word board, Piece piece, const Visit& visit) const {
    const Spots<Word> spots = mover.spots(board, piece);

    Spots<Word> snug{};
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
      const Shape& shape = shape_of(piece, orientation);
      snug[orientation] =
          spots[orientation] == 0 ? 0 : spots[orientation] & ~over_gaps(board, shape);
      if (any_at(board, shape, snug[orientation], visit)) {
        return true;
      }
    }

    for (int orientation = 0; orientation < orientation_count; ++orientation) {
      const Word others = spots[orientation] ^ snug[orientation];
      if (any_at(board, shape_of(piece, orientation), others, visit)) {
        return true;
      }
    }
    return false;
  }

 private:
  // The positions at which the shape has an open cell right under it.
  static Word over_gaps(Word board, const Shape& shape) {
    Word positions = 0;
    for (Narrow feet = shape.mask & ~(shape.mask << width); feet != 0; feet &= feet - 1) {
      const int foot = lowest_bit(feet);
      positions |= foot < width ? board << (width - foot) : board >> (foot - width);
    }
    return positions;
  }

  template <class Visit>
  bool any_at(Word board, const Shape& shape, Word positions, const Visit& visit) const {
    for (; positions != 0; positions &= positions - 1) {
      const int position = lowest_bit(positions);
      const Word after =
          after_locking(board, Word{shape.mask} << position, position / width, shape.rows);
      if (!(wall_pruning && is_split_unevenly(after)) && visit(after)) {
        return true;
      }
    }
    return false;
  }
};

}  // namespace perflab::tetris
