// The library's entry points. Programs call shipped_engine(); benchmarks and tests also get
// engines for other configurations.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "snake/elimination.hpp"
#include "snake/position.hpp"
#include "snake/routines.hpp"
#include "snake/search/decision.hpp"

namespace perflab::snake {

struct Step {
  Position position;
  std::vector<Elimination> eliminations = {};
};

// All functions throw InputError, which names the cause, for a position that fails its check.
struct Engine {
  // The slots shape the routines for boards of up to 127 squares.
  Routines duel;
  Routines small_board;
  SearchSwitches switches;

  // One turn, with a move for each seat. No food spawns and no hazard moves.
  Step step(const Position& position, std::span<const Move> moves) const;

  // For each depth from 1, the sequences of joint moves after which the game goes on. Every snake
  // tries all four moves. If it is stopped, it gives the depths that it has finished.
  std::vector<std::uint64_t> perft(const Position& position, int depth,
                                   const RunControl& control = {}) const;

  WalkCounts walk(const Position& position, const WalkPlan& plan) const;

  // The move for the snake at `seat`, on one thread. It needs a limit or a deadline.
  Decision search(const Position& position, int seat, const Effort& effort, SearchMemory& memory,
                  const RunControl& control = {}) const;

 private:
  const Routines& routines_for(const Position& position) const;
};

// The fastest configuration. The build generates its definition.
Engine shipped_engine();

// Larger boards take ten words. They have one form in every configuration, which is compiled once.
const Routines& large_board_routines();

// The same for more than eight snakes, on any board.
const Routines& crowd_routines();

}  // namespace perflab::snake
