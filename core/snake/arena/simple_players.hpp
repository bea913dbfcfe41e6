// Two players that do not search, as yardsticks for those that do.
#pragma once

#include "common/random.hpp"
#include "snake/position.hpp"

namespace perflab::snake {

// Any move that does not run into a wall or a body, and does not starve.
Move random_move(const Position& position, int seat, Random& random);

// Of those moves, it prefers in this order: one with room for its whole length, one that no rival
// of its length or more can contest, the most room, and the nearest food.
Move flood_fill_move(const Position& position, int seat, Random& random);

}  // namespace perflab::snake
