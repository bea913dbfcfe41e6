// All that chance decides in a game. It follows the official rules, with random numbers of its own.
#pragma once

#include "common/random.hpp"
#include "snake/position.hpp"

namespace perflab::snake {

// A smaller board has no room for eight starts that do not touch.
inline constexpr int min_start_side = 7;

// The same for sixteen.
inline constexpr int min_crowd_side = 11;

struct Setting {
  Rules rules = {};
  int width = 11;
  int height = 11;
  int snakes = 2;
};

// Snakes "a", "b" and so on start one square in from the corners or from the middles of the sides.
// Each has food two moves away, and there is more in the centre. Throws InputError.
Position start_game(const Setting& setting, Random& random);

// What follows a step: food spawns, and if it is the turn for that, the hazards close in.
void play_chance(Position& position, Random& random);

// The same, with numbers that differ from turn to turn, so that one seed serves a whole game.
void play_chance_of_turn(Position& position, std::uint64_t seed);

}  // namespace perflab::snake
