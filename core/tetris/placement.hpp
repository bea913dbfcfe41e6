// Where a piece lies in the first field, whatever was cleared before it came.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tetris/board.hpp"
#include "tetris/piece.hpp"

namespace perflab::tetris {

struct Placement {
  Piece piece = Piece::T;
  std::uint8_t orientation = 0;  // The first of those that look alike.
  std::uint8_t x = 0;
  RowSet rows = 0;  // Rows between these were cleared first, and split the piece.

  constexpr const Shape& shape() const { return shape_of(piece, orientation); }
  constexpr int first_row() const { return std::countr_zero(rows); }

  // The rows that split it. Rows 1011 span 10000 - 0001 = 1111, which leaves 0100.
  constexpr RowSet gaps() const {
    return (1U << std::bit_width(rows)) - (1U << first_row()) - rows;
  }

  // Whether it is a piece within a field of this height. The other calls rely on that.
  bool is_valid(int height) const;

  Wide cells() const;
  std::vector<Point> points() const;
  Placement mirrored() const;

  constexpr auto operator<=>(const Placement&) const = default;
};

// The letters of the pieces, in this order.
std::string letters_of(std::span<const Placement> placements);

// A board that remembers which of the first field's rows it still has.
struct Stack {
  Wide board = 0;
  RowSet rows = 0;

  // From the open cells of a field.
  static Stack of(Wide open);

  // The board's row that a row of the first field has become.
  int y_of(int first_row) const { return row_counts[rows & ((1U << first_row) - 1)]; }

  // The piece at a position of the board.
  Placement placement_at(Piece piece, int orientation, Point position) const;

  // The placement's cells must be open, and its gaps cleared.
  template <class Word = Wide>
  Stack after(const Placement& placement) const {
    const Shape& shape = placement.shape();
    const int y = y_of(placement.first_row());
    Word open = static_cast<Word>(board) & ~(Word{shape.mask} << bit_at(placement.x, y));

    RowSet left = rows;
    int row = y;
    for (unsigned own = placement.rows; own != 0; own &= own - 1) {
      if (row_of(open, row) == 0) {
        open = without_row(open, row);
        left &= ~(own & -own);
      } else {
        ++row;
      }
    }
    return {open, left};
  }
};

}  // namespace perflab::tetris
