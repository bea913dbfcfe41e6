#pragma once

#include <string>

#include "tetris/moves/mover.hpp"
#include "tetris/problem.hpp"
#include "tetris/queues/queue_graph.hpp"

namespace perflab::tetris {

// A problem that has been checked, with all that follows from it.
struct Puzzle {
  // Throws InputError, which names the cause and the fix.
  explicit Puzzle(const Problem& given, MoveSearch search = MoveSearch::lane_flood);

  // With its height, and with no colours but grey. So problems that mean the same are equal.
  Problem problem;

  int height;
  Wide open;  // In the rows of the field as it was drawn.
  Stack start;

  // Those of a perfect clear, or the most that a setup can take.
  int pieces;

  // Cut to the pieces that can matter, as solution-finder counts them.
  QueueGraph queues;
  QueueGraph orders;

  Mover mover;
};

// As in "4 lines, pattern *p7, hold, soft drop with SRS". A long pattern is shortened.
std::string describe(const Problem& problem);
std::string describe(const Play& play);

// The open cells below the height. Throws InputError unless it is 1 to 12, and holds the field.
Wide open_cells(const Picture& field, int height);

}  // namespace perflab::tetris
