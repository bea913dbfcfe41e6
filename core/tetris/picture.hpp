// A field as people draw it: with colours, and with its full rows where they are.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tetris/placement.hpp"

namespace perflab::tetris {

// A cell is one of these, or the letter of a piece.
namespace cell {
inline constexpr char empty = '_';
inline constexpr char gray = 'X';

// Only in the target of a setup: cells that must be filled, and cells that may be.
inline constexpr char wanted = '*';
inline constexpr char margin = '.';
}  // namespace cell

using Row = std::array<char, width>;

inline constexpr Row empty_row{'_', '_', '_', '_', '_', '_', '_', '_', '_', '_'};

// As many as a fumen has.
inline constexpr int most_picture_rows = 23;

class Picture {
 public:
  // Rows of ten cells, top first, joined by slashes or line ends. Throws InputError.
  static Picture parse(std::string_view text);

  // The number of rows up to the highest cell that is not empty.
  int height() const { return static_cast<int>(rows_.size()); }

  Row row(int y) const { return y < height() ? rows_[y] : empty_row; }
  void set_row(int y, const Row& row);

  char at(Point point) const { return row(point.y)[point.x]; }
  void set(Point point, char cell);

  // The cells of the lowest twelve rows that are one of these kinds.
  Wide cells_of(std::string_view kinds) const;

  // Those that are grey or a piece's.
  Wide filled() const;

  Picture replacing(std::string_view kinds, char replacement) const;

  // With left and right swapped, and the pieces' letters too.
  Picture mirrored() const;

  // What was filled turns grey, the marks of a setup go, and the pieces are drawn in.
  Picture with(std::span<const Placement> placements) const;

  // Top first, and at least this many.
  std::vector<std::string> to_rows(int fewest = 0) const;

  // The rows, joined by slashes.
  std::string to_text() const;

  bool operator==(const Picture&) const = default;

 private:
  std::vector<Row> rows_;  // From the bottom up.
};

}  // namespace perflab::tetris
