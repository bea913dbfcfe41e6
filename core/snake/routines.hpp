// What the templates of one form of simulator offer to the code that is compiled once.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "snake/position.hpp"
#include "snake/search/task.hpp"
#include "snake/simulator/moves.hpp"

namespace perflab::snake {

// Every snake after a turn, with those that it has eliminated.
struct MovedSnakes {
  std::vector<Snake> snakes;
  Seats living;
  std::vector<Point> food = {};
};

struct WalkPlan {
  int depth = 1;

  // Whether a snake also tries the move back the way it came. One that has not moved faces up.
  bool turns_back = true;

  // The states at `split_ply` are dealt out to the parts in turn, and one part's are walked.
  int split_ply = -1;
  std::size_t parts = 1;
  std::size_t part = 0;

  // The walk throws Stopped if this says so.
  Monitor* monitor = nullptr;
};

struct WalkCounts {
  // Joint moves applied, fatal ones included.
  std::uint64_t nodes = 0;

  // At [d], the sequences of d joint moves after which the game goes on.
  std::array<std::uint64_t, max_depth + 1> going_on{};
};

struct Routines {
  MovedSnakes (*play_turn)(const Position&, JointMove);
  WalkCounts (*walk)(const Position&, const WalkPlan&);
  Decision (*alpha_beta)(const SearchTask&);
  Decision (*mcts)(const SearchTask&);
};

}  // namespace perflab::snake
