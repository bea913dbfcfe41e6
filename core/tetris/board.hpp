// A *board* is the set of a field's open cells below the height, with the full rows taken out.
// Each row then has an open cell, so the word also tells the height, and a perfect clear is 0.
#pragma once

#include "tetris/cells.hpp"

namespace perflab::tetris {

template <class Word>
constexpr Word filled_cells(Word board) {
  return ~board & rows_below<Word>(height_of(board));
}

template <class Word>
constexpr Word without_row(Word board, int y) {
  const Word below = rows_below<Word>(y);
  return (board & below) | ((board >> width) & ~below);
}

// Fills the cells of a piece that stands in `rows` rows from `y` up, and clears the full ones.
template <class Word>
constexpr Word after_locking(Word board, Word cells, int y, int rows) {
  board &= ~cells;
  for (int row = y + rows - 1; row >= y; --row) {
    if (row_of(board, row) == 0) {
      board = without_row(board, row);
    }
  }
  return board;
}

// Whether the board has a wall with a number of open cells beside it that is no multiple of four.
//
// Two neighbouring columns have a wall between them if no row is open in both. No piece can cross
// it, now or after any clear, so each side must take whole pieces. Closed regions prove nothing of
// the kind, since a clear can join them.
template <class Word>
constexpr bool is_split_unevenly(Word board) {
  // Each cell has a counter modulo 4, whose bits lie in two words. Adding ever further neighbours
  // leaves each column's sum in row 0, and then the sum of all columns from there to the right.
  Word ones = board;
  Word twos = 0;
  const auto add_neighbours = [&](int distance) {
    twos ^= (twos >> distance) ^ (ones & (ones >> distance));
    ones ^= ones >> distance;
  };

  Word open_to_the_left = board & (board << 1);
  for (int rows = 1; rows < lines_in<Word>; rows *= 2) {
    add_neighbours(width * rows);
    open_to_the_left |= open_to_the_left >> (width * rows);
  }

  ones &= full_row;
  twos &= full_row;
  for (int columns = 1; columns < width; columns *= 2) {
    add_neighbours(columns);
  }

  // Column 0 has no border on its left.
  return ((ones | twos) & ~open_to_the_left) > 1;
}

}  // namespace perflab::tetris
