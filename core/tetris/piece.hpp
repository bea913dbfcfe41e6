// The seven pieces, and their shape in each orientation.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tetris/cells.hpp"

namespace perflab::tetris {

// In the order that queues are listed in.
enum class Piece : std::uint8_t { T, I, L, J, S, Z, O };

inline constexpr int piece_count = 7;
inline constexpr int cells_in_piece = 4;
inline constexpr int most_pieces = width * most_lines / cells_in_piece;
inline constexpr std::string_view piece_letters = "TILJSZO";
inline constexpr std::array all_pieces{Piece::T, Piece::I, Piece::L, Piece::J,
                                       Piece::S, Piece::Z, Piece::O};

constexpr int index_of(Piece piece) { return static_cast<int>(piece); }
constexpr char letter_of(Piece piece) { return piece_letters[index_of(piece)]; }

// In either case.
constexpr std::optional<Piece> piece_named(char letter) {
  const bool is_small = letter >= 'a' && letter <= 'z';
  const std::size_t index = piece_letters.find(static_cast<char>(letter - (is_small ? 32 : 0)));
  return index == std::string_view::npos ? std::nullopt : std::optional(all_pieces[index]);
}

// A bit for each piece.
using PieceSet = std::uint8_t;
inline constexpr PieceSet every_piece = (1U << piece_count) - 1;

constexpr PieceSet set_of(Piece piece) { return 1U << index_of(piece); }
constexpr bool contains(PieceSet pieces, Piece piece) { return (pieces & set_of(piece)) != 0; }

inline std::string letters_of(PieceSet pieces) {
  std::string letters;
  for (const Piece piece : all_pieces) {
    if (contains(pieces, piece)) {
      letters += letter_of(piece);
    }
  }
  return letters;
}

// Orientation 0 is the spawn, and each clockwise turn adds one.
inline constexpr int orientation_count = 4;

struct Point {
  int x = 0;
  int y = 0;

  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  constexpr bool operator==(const Point&) const = default;
};

// A piece's *position* is the lower left corner of the tight rectangle around it. All points and
// masks here are relative to that corner, except `corner` itself.
struct Shape {
  std::array<Point, cells_in_piece> cells{};
  int columns = 0;
  int rows = 0;

  Point corner;  // Within the square box that the piece turns in.
  Point pivot;   // The cell that fumen and solution-finder name a piece by.

  int look_alike = 0;  // The first orientation with the same cells.
  Narrow mask = 0;
  Wide shadow = 0;  // The cells that it passes in a hard drop.
};

namespace detail {

struct Box {
  int side;
  std::array<Point, cells_in_piece> cells;  // The pivot comes first.
};

inline constexpr std::array<Box, piece_count> spawn_boxes{{
    {3, {{{1, 1}, {0, 1}, {2, 1}, {1, 2}}}},
    {4, {{{1, 2}, {0, 2}, {2, 2}, {3, 2}}}},
    {3, {{{1, 1}, {0, 1}, {2, 1}, {2, 2}}}},
    {3, {{{1, 1}, {0, 1}, {2, 1}, {0, 2}}}},
    {3, {{{1, 1}, {0, 1}, {1, 2}, {2, 2}}}},
    {3, {{{1, 1}, {2, 1}, {0, 2}, {1, 2}}}},
    {2, {{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}},
}};

constexpr Shape shape_in(const Box& box) {
  Shape shape{.corner = {box.side, box.side}, .pivot = {}};
  for (const Point cell : box.cells) {
    shape.corner = {std::min(shape.corner.x, cell.x), std::min(shape.corner.y, cell.y)};
  }

  for (int index = 0; index < cells_in_piece; ++index) {
    const Point cell = box.cells[index] - shape.corner;
    shape.cells[index] = cell;
    shape.columns = std::max(shape.columns, cell.x + 1);
    shape.rows = std::max(shape.rows, cell.y + 1);
    shape.mask |= Narrow{1} << bit_at(cell.x, cell.y);
    shape.shadow |= in_every_row<Wide>(1U << cell.x) & ~rows_below<Wide>(cell.y);
  }
  shape.pivot = shape.cells[0];
  return shape;
}

constexpr std::array<Shape, orientation_count> shapes_in(Box box) {
  std::array<Shape, orientation_count> shapes{};
  for (Shape& shape : shapes) {
    shape = shape_in(box);
    while (shapes[shape.look_alike].mask != shape.mask) {
      ++shape.look_alike;
    }

    for (Point& cell : box.cells) {
      cell = {cell.y, box.side - 1 - cell.x};
    }
  }
  return shapes;
}

inline constexpr auto shapes = [] {
  std::array<std::array<Shape, orientation_count>, piece_count> all{};
  std::ranges::transform(spawn_boxes, all.begin(), shapes_in);
  return all;
}();

}  // namespace detail

constexpr const Shape& shape_of(Piece piece, int orientation) {
  return detail::shapes[index_of(piece)][orientation];
}

constexpr Piece mirror_of(Piece piece) {
  constexpr std::array mirrors{Piece::T, Piece::I, Piece::J, Piece::L,
                               Piece::Z, Piece::S, Piece::O};
  return mirrors[index_of(piece)];
}

}  // namespace perflab::tetris
