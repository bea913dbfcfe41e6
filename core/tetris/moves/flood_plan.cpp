#include "tetris/moves/flood_plan.hpp"

#include <cstdlib>

namespace perflab::tetris {
namespace {

constexpr int longest_move = 5;

// Whether the shape, this many rows into the field, has no cell of the field above its own.
bool is_open_above(const Shape& shape, int depth) {
  return (shape.shadow & ~Wide{shape.mask} & rows_below<Wide>(depth)) == 0;
}

// The start's y counts from the top of the field.
bool stays_open_above(Piece piece, int orientation, int turn, const Kicks& kicks, Point start) {
  const Shape& turned = shape_of(piece, after_turn(orientation, turn));
  for (const Point shift : kicks) {
    const Point end = start + move_of(piece, orientation, turn, shift);
    if (end.x < 0 || end.x + turned.columns > width) {
      continue;
    }
    if (end.y >= 0) {
      return true;
    }
    if (!is_open_above(turned, -end.y)) {
      return false;
    }
  }
  return true;
}

bool turn_suits_a_flood(Piece piece, int orientation, int turn, const Kicks& kicks) {
  const auto is_long = [&](Point shift) {
    return std::abs(move_of(piece, orientation, turn, shift).y) > longest_move;
  };
  if (std::ranges::any_of(kicks, is_long)) {
    return false;
  }

  for (int y = 0; y < longest_move; ++y) {
    for (int x = 0; x + shape_of(piece, orientation).columns <= width; ++x) {
      if (!stays_open_above(piece, orientation, turn, kicks, {x, y})) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

bool suits_a_flood(const KickTable& kicks) {
  for (const Piece piece : all_pieces) {
    for (int turn = 0; turn < turn_count; ++turn) {
      for (int orientation = 0; orientation < orientation_count; ++orientation) {
        const Kicks& own = kicks[index_of(piece)][turn][orientation];
        if (!turn_suits_a_flood(piece, orientation, turn, own)) {
          return false;
        }
      }
    }
  }
  return true;
}

}  // namespace perflab::tetris
