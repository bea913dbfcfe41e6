// A *T-spin* is a T whose last move is a turn, and that has three of the four cells diagonal to its
// centre filled. Walls and the floor count as filled. It is *full* if those include both beside its
// point, or if it took a kick that always makes it so. Otherwise it is a *mini*.
#pragma once

#include <cstdint>

#include "tetris/movement.hpp"

namespace perflab::tetris {

enum class TSpin : std::uint8_t { none, mini, full };

struct SpinRules {
  Movement movement;
  FullSpinKicks full_spins = srs_full_spins;
};

// The best that a T can make by any way into this place.
TSpin best_t_spin(const SpinRules& rules, Wide board, int orientation, Point position);

}  // namespace perflab::tetris
