// Finds where a piece can lock on a board.
#pragma once

#include <cstdint>
#include <vector>

#include "tetris/kernels/flood_in_lanes.hpp"
#include "tetris/movement.hpp"
#include "tetris/moves/spots.hpp"

namespace perflab::tetris {

// Where one cannot serve the kicks, the height or the processor, the one before it does.
enum class MoveSearch : std::uint8_t { one_position, flood, compiled_flood, lane_flood };

class Mover {
 public:
  Mover(const Movement& movement, MoveSearch search);

  Spots<Narrow> spots(Narrow board, Piece piece) const {
    if (lane_flood_ != nullptr) {
      return lane_flood_(lane_plans_[index_of(piece)], board);
    }
    return compiled_ != nullptr ? (*compiled_)[index_of(piece)](board) : by_plan(board, piece);
  }

  Spots<Wide> spots(Wide board, Piece piece) const;

 private:
  Spots<Narrow> by_plan(Narrow board, Piece piece) const;

  Movement movement_;

  // By piece, and empty unless they are in use.
  std::vector<FloodPlan<Narrow>> narrow_plans_;
  std::vector<FloodPlan<Wide>> wide_plans_;
  std::vector<LanePlan> lane_plans_;

  const CompiledFloods* compiled_ = nullptr;
  LaneFlood lane_flood_ = nullptr;
};

}  // namespace perflab::tetris
