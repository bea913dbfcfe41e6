// How good a snake's place in the game is, as one number.
#pragma once

#include <algorithm>

namespace perflab::snake {

// The distance of food that is further, or that a rival reaches first.
inline constexpr int far_food = 24;

// The squares that a snake reaches before its rivals.
struct Territory {
  int squares = 0;
  int hazards = 0;
  int food_distance = far_food;

  bool operator==(const Territory&) const = default;
};

// Four points are one safe square. Length wins head-to-heads, so it counts only among rivals, and
// a meal must be worth more than standing next to one.
constexpr int evaluate(const Territory& territory, int length, int health, bool has_rivals) {
  constexpr int health_in_reserve = 20;

  const int room = (4 * territory.squares) - (3 * territory.hazards);
  const int hunger = 6 * std::max(0, territory.food_distance + health_in_reserve - health);
  const int strength = (40 * length) - territory.food_distance;
  return room - hunger + (has_rivals ? strength : 0);
}

// What it is worth to have one rival fewer.
inline constexpr int elimination_bonus = 100;

}  // namespace perflab::snake
