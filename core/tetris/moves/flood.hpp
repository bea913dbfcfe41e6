// Moves a piece from all its positions at once. Each orientation has a word with a bit for each
// position, so a step is a shift and a mask.
//
// All of it is inlined and unrolled, so that a constant plan folds into the instructions.
#pragma once

#include "tetris/board.hpp"
#include "tetris/moves/flood_plan.hpp"
#include "tetris/moves/spots.hpp"

namespace perflab::tetris {

template <class Word>
class Flood {
 public:
  [[gnu::always_inline]] static Spots<Word> spots(const FloodPlan<Word>& plan, Word board) {
    Flood flood(plan, board);
    if (!plan.is_hard_drop) {
      flood.spread();
    }

    Spots<Word> spots;
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
      spots[orientation] = flood.reached_[orientation] & flood.resting_[orientation];
    }
    return merge_look_alikes(plan.piece, spots);
  }

 private:
  // Starts from the positions that a hard drop passes.
  [[gnu::always_inline]] Flood(const FloodPlan<Word>& plan, Word board) : plan_(plan) {
    const Word below_height = rows_below<Word>(height_of(board));
    const Word filled = below_height & ~board;

#pragma GCC unroll 4
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
      const Shape& shape = shape_of(plan.piece, orientation);
      Word blocked = 0;
#pragma GCC unroll 4
      for (const Point cell : shape.cells) {
        blocked |= filled >> bit_at(cell.x, cell.y);
      }

      // A position is shaded if it, or any position above it, is blocked.
      Word shaded = blocked;
      for (int rows = 1; rows < lines_in<Word>; rows *= 2) {
        shaded |= shaded >> (width * rows);
      }

      const Word fits = plan.inside[orientation] & ~blocked;
      blocked_[orientation] = blocked;
      fits_[orientation] = fits;
      reached_[orientation] = fits & ~shaded;

      // A piece rests where it fits, does not fit a row lower, and has its top below the height.
      resting_[orientation] = fits & ~(fits << width) & (below_height >> bit_at(0, shape.rows - 1));
    }
  }

  // Most boards have no overhang with room under it, and need not one round.
  [[gnu::always_inline]] void spread() {
    Spots<Word> tried{};
    while (!has_reached_all() && tried != reached_) {
#pragma GCC unroll 4
      for (int orientation = 0; orientation < orientation_count; ++orientation) {
        if (tried[orientation] != reached_[orientation]) {
          slide(orientation);
          turn_from(orientation);
          tried[orientation] = reached_[orientation];
        }
      }
    }
  }

  [[gnu::always_inline]] bool has_reached_all() const {
    Word missed = 0;
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
      missed |= resting_[orientation] & ~reached_[orientation];
    }
    return missed == 0;
  }

  [[gnu::always_inline]] void slide(int orientation) {
    constexpr Word off_left_wall = ~in_every_row<Word>(1);

    Word& reached = reached_[orientation];
    for (Word before = 0; before != reached;) {
      before = reached;
      const Word sideways = ((reached & off_left_wall) >> 1) | ((reached << 1) & off_left_wall);
      reached |= (sideways | (reached >> width)) & fits_[orientation];
    }
  }

  // Each position takes its first kick that fits, and then drops out of `unturned`. Shifting the
  // blocked positions back by a kick gives those from which it fails.
  //
  // A kick that leaves the top of the word finds zeros there, and so fits.
  [[gnu::always_inline]] void turn_from(int orientation) {
#pragma GCC unroll 3
    for (int turn = 0; turn < turn_count; ++turn) {
      const TurnPlan<Word>& kicks = plan_.turns[orientation][turn];
      const int target = after_turn(orientation, turn);

      Word unturned = reached_[orientation];
      Word landed = 0;
#pragma GCC unroll 6
      for (int index = 0; index < kicks.count; ++index) {
        const KickStep<Word>& step = kicks.steps[index];
        const Word fails = (blocked_[target] >> step.left) << step.right;
        const Word kicked = unturned & step.sources & ~fails;
        landed |= (kicked << step.left) >> step.right;
        unturned ^= kicked;
      }
      reached_[target] |= landed & fits_[target];
    }
  }

  const FloodPlan<Word>& plan_;
  Spots<Word> blocked_;
  Spots<Word> fits_;
  Spots<Word> reached_;
  Spots<Word> resting_;
};

}  // namespace perflab::tetris
