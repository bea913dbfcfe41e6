// Turns "which queues each solution serves" into a small covering problem.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/task_runner.hpp"
#include "tetris/queues/queue_set.hpp"

namespace perflab::tetris {

// Solutions, by their numbers, in rising order.
using Choice = std::vector<std::uint32_t>;

// A cover takes at least one solution of each need.
using Needs = std::vector<Choice>;

// Leaves out a queue whose solutions include all of another's, since serving the other serves it.
// Leaves out a solution whose queues another serves too, since a cover can swap it for that one.
// Of two that are alike, the earlier stays.
Needs needs_of(std::span<const QueueSet> builders, TaskRunner& runner);

// Takes the solution that serves the most new queues, until all are served, and then drops those
// that have become spare.
Choice greedy_cover(std::span<const QueueSet> builders);

}  // namespace perflab::tetris
