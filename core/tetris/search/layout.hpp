// Placements as masks on a board. They hold until the next line is cleared, so between clears a
// move is one OR, and the pieces that have something to rest on are found without a branch.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "tetris/moves/mover.hpp"
#include "tetris/placement.hpp"

namespace perflab::tetris {

// A bit for each placement of a list.
using Subset = std::uint32_t;

template <class Word>
class Layout {
 public:
  Layout(const Mover& mover, RowSet rows) : mover_(&mover), rows_(rows) {}

  // The placements are kept by reference. The first `unchanged` must be those of the last call.
  void lay_out(std::span<const Placement> placements, std::size_t unchanged) {
    placements_ = placements;
    for (std::size_t index = unchanged; index < placements.size(); ++index) {
      set(index);
    }
  }

  // The cells that a board has filled. They include a spare bit, which stands for the floor.
  Word filled_of(Word board) const { return (all_cells() & ~board) | floor; }
  Word board_of(Word filled) const { return all_cells() & ~filled; }

  // Passes on each of the candidates that can be played, with the layout and the filled cells
  // after it, until it is told true. `left` has all that are still to be played.
  template <class Visit>
  bool any_move(Word filled, Subset candidates, Subset left, const Visit& visit) const {
    for (candidates &= resting(filled); candidates != 0; candidates &= candidates - 1) {
      const int index = std::countr_zero(candidates);
      if (!can_reach(filled, index)) {
        continue;
      }

      const Word after = filled | cells_[index];
      if (has_full_row(after) ? visit_cleared(filled, index, left, visit)
                              : visit(index, *this, after)) {
        return true;
      }
    }
    return false;
  }

 private:
  static constexpr Word floor = Word{1} << ((8 * sizeof(Word)) - 1);

  // Runs of 2, 4, 8 and then 10 cells, which must start at the left wall.
  static bool has_full_row(Word filled) {
    for (const int length : {1, 2, 4, 2}) {
      filled &= filled >> length;
    }
    return (filled & in_every_row<Word>(1)) != 0;
  }

  Word all_cells() const { return rows_below<Word>(row_counts[rows_]); }

  int position_of(const Placement& placement) const {
    return bit_at(placement.x, Stack{0, rows_}.y_of(placement.first_row()));
  }

  void set(std::size_t index) {
    const Placement& placement = placements_[index];
    const Shape& shape = placement.shape();
    const int position = position_of(placement);

    cells_[index] = Word{shape.mask} << position;
    shadows_[index] = (static_cast<Word>(shape.shadow) << position) & ~floor;

    const Word supports = position < width ? floor : cells_[index] >> width;
    supports_[index] = (placement.gaps() & rows_) == 0 ? supports : 0;
  }

  Subset resting(Word filled) const {
    Subset resting = 0;
    for (std::size_t index = placements_.size(); index-- > 0;) {
      resting = (2 * resting) + ((supports_[index] & filled) != 0 ? 1 : 0);
    }
    return resting;
  }

  // Most can be dropped, which spares the search for their moves.
  bool can_reach(Word filled, int index) const {
    if ((shadows_[index] & filled) == 0) {
      return true;
    }
    const Placement& placement = placements_[index];
    const Word spots = mover_->spots(board_of(filled), placement.piece)[placement.orientation];
    return ((spots >> position_of(placement)) & 1) != 0;
  }

  template <class Visit>
  bool visit_cleared(Word filled, int index, Subset left, const Visit& visit) const {
    const Stack stack = Stack{board_of(filled), rows_}.after<Word>(placements_[index]);

    Layout lowered(*mover_, stack.rows);
    lowered.placements_ = placements_;
    std::fill_n(lowered.supports_.begin(), placements_.size(), 0);
    for (left &= ~(1U << index); left != 0; left &= left - 1) {
      lowered.set(std::countr_zero(left));
    }
    return visit(index, lowered, lowered.filled_of(static_cast<Word>(stack.board)));
  }

  const Mover* mover_;
  RowSet rows_;
  std::span<const Placement> placements_;

  std::array<Word, most_pieces> cells_;
  std::array<Word, most_pieces> shadows_;

  // One filled cell among these carries the piece. A piece that is still split has none.
  std::array<Word, most_pieces> supports_;
};

}  // namespace perflab::tetris
