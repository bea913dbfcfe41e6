// Finds solutions by playing every move. It serves fields whose tilings are too many to keep.
#pragma once

#include <set>
#include <utility>
#include <vector>

#include "common/task_runner.hpp"
#include "tetris/engine.hpp"
#include "tetris/search/assembler.hpp"
#include "tetris/search/memo.hpp"

namespace perflab::tetris {

// The placements that some order can start with.
std::vector<Placement> first_placements(const Puzzle& puzzle);

// One serves one thread.
class ForwardPaths {
 public:
  ForwardPaths(const Engine& engine, const Puzzle& puzzle, TaskRunner& runner);

  // The solutions for which this is the least placement that they can start with. So each solution
  // belongs to one first placement.
  SolutionList starting_with(const Placement& first);

  std::uint64_t boards_played() const { return poller_.steps(); }

 private:
  using Placements = std::vector<Placement>;

  // Both return whether a perfect clear follows.
  bool place(const Stack& stack, QueueGraph::NodeId node, const Placement& placement);
  bool go_on(const Stack& stack, QueueGraph::NodeId node);

  Placements sorted_placements() const;

  const Engine& engine_;
  const Puzzle& puzzle_;
  StopPoller poller_;
  Assembler assembler_;

  // Whether a board can be cleared from a node of the orders.
  Memo<Wide> memo_;

  // Placements that lead to solutions, which other orders of them need not find again.
  std::set<std::pair<QueueGraph::NodeId, Placements>> followed_;

  Placements placed_;
  std::set<Placements> found_;
};

}  // namespace perflab::tetris
