// The library's searches. Programs call shipped_engine(); benchmarks and tests also get engines for
// other configurations.
#pragma once

#include <memory>

#include "tetris/puzzle.hpp"
#include "tetris/queues/queue_set.hpp"
#include "tetris/solution_set.hpp"

namespace perflab::tetris {

struct Percent {
  std::shared_ptr<const Puzzle> puzzle;

  // Of the puzzle's queues. A search that was stopped has examined only the first ones.
  std::uint64_t total = 0;
  std::uint64_t examined = 0;
  QueueSet successes = {};

  WorkCounters counters = {};

  bool stopped() const { return examined < total; }
};

// The slots are plain values, so no search is a template on them. Each costs one branch that never
// changes, beside the far larger work on a board.
//
// The searches throw InputError, which names the cause and the fix.
struct Engine {
  MoveSearch move_search;
  bool wall_pruning;
  bool board_memo;
  bool shared_queues;
  bool tiling_first;
  bool beam_first;
  bool shared_solutions;

  // Which queues can make the perfect clear.
  Percent percent(const Problem& problem, const RunControl& control = {}) const;

  // Every solution that at least one queue can build, of a perfect clear or of a setup.
  SolutionSet path(const Problem& problem, const RunControl& control = {}) const;
};

// The fastest configuration. The build generates its definition.
Engine shipped_engine();

}  // namespace perflab::tetris
