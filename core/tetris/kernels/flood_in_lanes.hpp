// The flood of moves/flood.hpp, with a piece's four orientations in the lanes of one vector.
#pragma once

#include "tetris/moves/flood_plan.hpp"
#include "tetris/moves/spots.hpp"

namespace perflab::tetris {

struct alignas(32) LanePlan {
  using Lanes = std::array<Narrow, orientation_count>;

  struct Step {
    Lanes left{};
    Lanes right{};
    Lanes sources{};
  };

  explicit LanePlan(const FloodPlan<Narrow>& plan);

  std::array<Lanes, cells_in_piece> cell_bits{};
  Lanes top_row_bits{};
  Lanes inside{};

  // An orientation with fewer kicks than another has steps without sources.
  std::array<std::array<Step, Kicks::most>, turn_count> steps{};
  std::array<int, turn_count> step_counts{};

  Piece piece;
  bool is_hard_drop;
};

using LaneFlood = Spots<Narrow> (*)(const LanePlan& plan, Narrow board);

// The version for the instruction set in use, or null if its vectors hold fewer than four words.
LaneFlood lane_flood();

}  // namespace perflab::tetris
