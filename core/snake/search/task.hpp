// One search's inputs, and its account of time and nodes.
#pragma once

#include <array>
#include <cstdint>

#include "common/monitor.hpp"
#include "snake/position.hpp"
#include "snake/search/decision.hpp"
#include "snake/search/table.hpp"
#include "snake/search/tree.hpp"

namespace perflab::snake {

// All that a search needs beside its stack, so that it allocates nothing. One search may use it at
// a time, and none depends on what an earlier one has left there. Pages are taken as they are used.
struct SearchMemory {
  TranspositionTable table;
  SearchTree tree;
};

// The slots of alpha-beta. None changes the value at a fixed depth.
struct SearchSwitches {
  bool alpha_beta;
  bool history;
  bool transpositions;
};

struct SearchTask {
  const Position& position;
  int seat;
  const Effort& effort;
  const RunControl& control;
  SearchSwitches switches;
  SearchMemory& memory;

  // A snake that starts alone plays to survive, whatever the ruleset.
  bool is_solo() const { return position.rules.solo || position.seats() == 1; }
};

// Counts the nodes inline, since one takes nanoseconds.
class NodeBudget {
 public:
  explicit NodeBudget(const SearchTask& task)
      : limits_(task.effort.limits), monitor_(task.control) {
    monitor_.report({.what = "searching"});
  }

  void count_node() {
    ++nodes_;
    if (nodes_ % nodes_between_polls == 0) {
      poll();
    }
    is_spent_ = is_spent_ || nodes_ == limits_.nodes;
  }

  // Tells the caller of the best move so far.
  void report(const Decision& best);

  std::uint64_t nodes() const { return nodes_; }
  bool is_spent() const { return is_spent_; }
  bool was_stopped() const { return monitor_.has_stopped(); }

 private:
  // The most expensive nodes, of sixteen snakes on the largest board, then take about a
  // millisecond.
  static constexpr std::uint64_t nodes_between_polls = 64;

  void poll() {
    is_spent_ =
        is_spent_ || monitor_.must_stop() || (limits_.time && monitor_.elapsed() >= *limits_.time);
  }

  const Limits& limits_;
  std::uint64_t nodes_ = 0;
  bool is_spent_ = false;
  Monitor monitor_;
  std::array<char, 32> report_text_{};
};

}  // namespace perflab::snake
