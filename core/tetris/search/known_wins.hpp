// The queues that can build any of the solutions found so far. One solution has many orders, and
// hold gives each order many queues, so few queues need a search of their own.
#pragma once

#include <atomic>
#include <vector>

#include "common/monitor.hpp"
#include "tetris/puzzle.hpp"
#include "tetris/queues/queue_set.hpp"
#include "tetris/search/assembler.hpp"

namespace perflab::tetris {

// Threads may share it.
class KnownWins {
 public:
  explicit KnownWins(const Puzzle& puzzle)
      : puzzle_(puzzle), words_(QueueSet::words_for(puzzle.queues.count())) {}

  // As in a QueueSet.
  std::uint64_t word(std::uint64_t index) const {
    return words_[index].load(std::memory_order_relaxed);
  }

  // Adds the queues that can build a solution. It may skip those before `first_queue`.
  void add(const Stages& stages, std::uint64_t first_queue, StopPoller& poller);

 private:
  class Marker;

  bool has_all(std::uint64_t first, std::uint64_t count) const;
  void add_all(std::uint64_t first, std::uint64_t count);

  const Puzzle& puzzle_;
  std::vector<std::atomic<std::uint64_t>> words_;
};

}  // namespace perflab::tetris
