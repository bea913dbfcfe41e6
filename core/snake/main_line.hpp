#pragma once

#include <vector>

#include "snake/engine.hpp"

namespace perflab::snake {

struct PlayedTurn {
  // The snakes that moved, as they were before, and the move of each.
  std::vector<Snake> snakes;
  std::vector<Move> moves;
  Step step;
};

// Plays the line that a search from this position expects.
std::vector<PlayedTurn> play_line(const Engine& engine, const Position& position, const Line& line);

}  // namespace perflab::snake
