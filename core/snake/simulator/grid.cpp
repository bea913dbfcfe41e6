#include "snake/simulator/grid.hpp"

#include <algorithm>

namespace perflab::snake {

Grid::Grid(const Position& position)
    : width_(position.width), height_(position.height), wraps_(position.rules.wraps) {
  for (Square square = 0; square < outside(); ++square) {
    for (const Move move : all_moves) {
      targets_[square][static_cast<int>(move)] = compute_target(square, move);
    }
    costs_[square] = 1;
  }
  costs_[outside()] = full_health;

  // All hazards pull the same way, so clamping after each gives what clamping their sum would.
  for (const Point hazard : position.hazards) {
    if (position.contains(hazard)) {
      std::int16_t& cost = costs_[position.index_of(hazard)];
      const std::int64_t sum = std::int64_t{cost} + position.rules.hazard_damage;
      cost = static_cast<std::int16_t>(std::clamp<std::int64_t>(sum, -full_health, full_health));
    }
  }
}

}  // namespace perflab::snake
