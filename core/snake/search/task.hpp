// One search's inputs, and its account of time and nodes.
#pragma once

#include <chrono>
#include <cstdint>

#include "snake/position.hpp"
#include "snake/search/decision.hpp"
#include "snake/search/memory.hpp"

namespace perflab::snake {

// The slots of alpha-beta. None changes the value at a fixed depth.
struct SearchSwitches {
  bool cuts_off;
  bool orders_by_history;
  bool uses_table;
};

struct SearchTask {
  const Position& position;
  int seat;
  const Effort& effort;
  SearchSwitches switches;
  SearchMemory& memory;

  // A snake that starts alone plays to survive, whatever the ruleset.
  bool is_solo() const { return position.rules.solo || position.seats() == 1; }
};

class Budget {
 public:
  explicit Budget(const Effort& effort) : effort_(effort) {}

  void count_node() {
    ++nodes_;
    if (nodes_ % nodes_between_polls == 0) {
      poll();
    }
    is_spent_ = is_spent_ || nodes_ == effort_.limits.nodes;
  }

  std::uint64_t nodes() const { return nodes_; }
  bool is_spent() const { return is_spent_; }
  bool was_stopped() const { return was_stopped_; }

 private:
  using Clock = std::chrono::steady_clock;

  // The dearest nodes, of eight snakes on the largest board, then take under a millisecond.
  static constexpr std::uint64_t nodes_between_polls = 64;

  void poll() {
    const auto& time = effort_.limits.time;
    was_stopped_ = was_stopped_ || (effort_.should_stop && effort_.should_stop());
    is_spent_ = is_spent_ || was_stopped_ || (time && Clock::now() - start_ >= *time);
  }

  const Effort& effort_;
  Clock::time_point start_ = Clock::now();
  std::uint64_t nodes_ = 0;
  bool is_spent_ = false;
  bool was_stopped_ = false;
};

}  // namespace perflab::snake
