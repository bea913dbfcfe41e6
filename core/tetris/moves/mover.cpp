#include "tetris/moves/mover.hpp"

#include "tetris/moves/flood.hpp"
#include "tetris/moves/spots.hpp"

namespace perflab::tetris {

Mover::Mover(const Movement& movement, MoveSearch search) : movement_(movement) {
  if (search == MoveSearch::one_position || !suits_a_flood(movement.kicks())) {
    return;
  }

  const bool is_hard_drop = movement.drop() == Drop::hard;
  for (const Piece piece : all_pieces) {
    narrow_plans_.push_back(flood_plan<Narrow>(piece, movement.kicks(), is_hard_drop));
    wide_plans_.push_back(flood_plan<Wide>(piece, movement.kicks(), is_hard_drop));
  }

  if (search >= MoveSearch::compiled_flood) {
    compiled_ = compiled_floods(movement);
  }
  if (search == MoveSearch::lane_flood) {
    lane_plans_ = std::vector<LanePlan>(narrow_plans_.begin(), narrow_plans_.end());
    lane_flood_ = lane_flood();
  }
}

Spots<Narrow> Mover::by_plan(Narrow board, Piece piece) const {
  if (!narrow_plans_.empty()) {
    return Flood<Narrow>::spots(narrow_plans_[index_of(piece)], board);
  }

  Spots<Narrow> narrow{};
  std::ranges::transform(spots_one_by_one(movement_, board, piece), narrow.begin(), low_word);
  return narrow;
}

Spots<Wide> Mover::spots(Wide board, Piece piece) const {
  if (is_narrow(board)) {
    Spots<Wide> wide{};
    std::ranges::copy(spots(low_word(board), piece), wide.begin());
    return wide;
  }
  return wide_plans_.empty() ? spots_one_by_one(movement_, board, piece)
                             : Flood<Wide>::spots(wide_plans_[index_of(piece)], board);
}

}  // namespace perflab::tetris
