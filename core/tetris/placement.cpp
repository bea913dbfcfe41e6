#include "tetris/placement.hpp"

namespace perflab::tetris {
namespace {

// The row that has `skipped` of these rows below it.
int nth_row(RowSet rows, int skipped) {
  for (; skipped > 0; --skipped) {
    rows &= rows - 1;
  }
  return std::countr_zero(rows);
}

}  // namespace

bool Placement::is_valid(int height) const {
  if (index_of(piece) >= piece_count || orientation >= orientation_count || rows >> height != 0) {
    return false;
  }
  return shape().look_alike == orientation && x + shape().columns <= width &&
         row_counts.at(rows) == shape().rows;
}

Wide Placement::cells() const {
  Wide cells = 0;
  int y = 0;
  for (unsigned own = rows; own != 0; own &= own - 1) {
    cells |= Wide{row_of(shape().mask, y++)} << bit_at(x, std::countr_zero(own));
  }
  return cells;
}

std::vector<Point> Placement::points() const {
  std::vector<Point> points;
  for (Wide left = cells(); left != 0; left &= left - 1) {
    points.push_back({lowest_bit(left) % width, lowest_bit(left) / width});
  }
  return points;
}

// A mirror image turns the other way.
Placement Placement::mirrored() const {
  const Piece other = mirror_of(piece);
  const Shape& image = shape_of(other, (orientation_count - orientation) % orientation_count);
  return {other, static_cast<std::uint8_t>(image.look_alike),
          static_cast<std::uint8_t>(width - x - image.columns), rows};
}

std::string letters_of(std::span<const Placement> placements) {
  std::string letters;
  for (const Placement& placement : placements) {
    letters += letter_of(placement.piece);
  }
  return letters;
}

Stack Stack::of(Wide open) {
  Stack stack{open, 0};
  for (int y = most_lines - 1; y >= 0; --y) {
    if (row_of(open, y) == 0) {
      stack.board = without_row(stack.board, y);
    } else {
      stack.rows |= 1U << y;
    }
  }
  return stack;
}

Placement Stack::placement_at(Piece piece, int orientation, Point position) const {
  const Shape& shape = shape_of(piece, orientation);
  Placement placement{piece, static_cast<std::uint8_t>(shape.look_alike),
                      static_cast<std::uint8_t>(position.x), 0};
  for (int y = position.y; y < position.y + shape.rows; ++y) {
    placement.rows |= 1U << nth_row(rows, y);
  }
  return placement;
}

}  // namespace perflab::tetris
