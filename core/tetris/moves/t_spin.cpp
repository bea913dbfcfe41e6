#include "tetris/moves/t_spin.hpp"

#include "tetris/board.hpp"
#include "tetris/moves/spots.hpp"

namespace perflab::tetris {
namespace {

bool is_filled(Wide board, Point cell) {
  if (cell.x < 0 || cell.x >= width || cell.y < 0) {
    return true;
  }
  return cell.y < height_of(board) && ((board >> bit_at(cell.x, cell.y)) & 1) == 0;
}

bool t_fits(Wide board, int orientation, Point position) {
  return std::ranges::none_of(shape_of(Piece::T, orientation).cells,
                              [&](Point cell) { return is_filled(board, position + cell); });
}

// What the corners allow. Orientation n has the nth of them and the next beside its point.
TSpin spin_by_corners(Wide board, int orientation, Point position) {
  constexpr std::array<Point, orientation_count> corners{{{-1, 1}, {1, 1}, {1, -1}, {-1, -1}}};
  const Point centre = position + shape_of(Piece::T, orientation).pivot;
  const auto is_taken = [&](Point corner) { return is_filled(board, centre + corner); };

  if (std::ranges::count_if(corners, is_taken) < 3) {
    return TSpin::none;
  }
  const bool has_front =
      is_taken(corners[orientation]) && is_taken(corners[after_turn(orientation, 0)]);
  return has_front ? TSpin::full : TSpin::mini;
}

// The number of the first kick that fits, or the number of kicks.
int kick_taken(const Kicks& kicks, Wide board, int from, int turn, Point start) {
  const auto* const taken = std::ranges::find_if(kicks, [&](Point shift) {
    return t_fits(board, after_turn(from, turn), start + move_of(Piece::T, from, turn, shift));
  });
  return static_cast<int>(taken - kicks.begin());
}

}  // namespace

TSpin best_t_spin(const SpinRules& rules, Wide board, int orientation, Point position) {
  const TSpin by_corners = spin_by_corners(board, orientation, position);
  if (by_corners == TSpin::none) {
    return TSpin::none;
  }

  const Spots<Wide> passed = positions_passed(rules.movement, board, Piece::T);
  const auto can_start = [&](int from, Point start) {
    return t_fits(board, from, start) &&
           (start.y >= height_of(board) || ((passed[from] >> bit_at(start.x, start.y)) & 1) != 0);
  };

  TSpin best = TSpin::none;
  for (int turn = 0; turn < turn_count; ++turn) {
    const int from = after_turn(orientation, turn_count - 1 - turn);
    const Kicks& kicks = rules.movement.kicks()[index_of(Piece::T)][turn][from];

    for (int kick = 0; kick < kicks.count; ++kick) {
      const Point start = position - move_of(Piece::T, from, turn, kicks.shifts[kick]);
      if (can_start(from, start) && kick_taken(kicks, board, from, turn, start) == kick) {
        const bool is_always_full = ((rules.full_spins[turn][from] >> kick) & 1) != 0;
        best = std::max(best, is_always_full ? TSpin::full : by_corners);
      }
    }
  }
  return best;
}

}  // namespace perflab::tetris
