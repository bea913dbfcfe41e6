#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <mutex>
#include <utility>

#include "common/run_control.hpp"

namespace perflab::mastermind {

// Work is counted in pairs of codes ranked, so that budgets end alike on every machine.
using Work = std::uint64_t;

// Adds up the work of all threads, and unwinds them by Stopped when that is called for. Whatever a
// search has stored by then stays true.
class WorkBudget {
 public:
  static constexpr Work unlimited = std::numeric_limits<Work>::max();

  // `may_go_on` is asked at each report, by one thread at a time. What it throws ends the search.
  void set_poll(std::function<bool()> may_go_on) { may_go_on_ = std::move(may_go_on); }

  // Runs a search for at most this much work, and tells whether it has finished.
  bool run(Work budget, const std::function<void()>& search);

  // For the searching threads. Throws Stopped.
  void report(Work work, std::uint64_t nodes);

  Work work() const { return work_; }
  std::uint64_t nodes() const { return nodes_; }

 private:
  void poll();

  std::atomic<Work> work_ = 0;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<bool> is_interrupted_ = false;
  Work end_of_budget_ = unlimited;

  std::mutex asking_;
  std::function<bool()> may_go_on_;
  std::exception_ptr failure_;
};

// One thread's work since its last report.
class WorkMeter {
 public:
  explicit WorkMeter(WorkBudget& budget) : budget_(budget) {}

  void add(Work work, std::uint64_t nodes = 0) {
    constexpr Work work_per_report = 1 << 20;

    work_ += work;
    nodes_ += nodes;
    if (work_ >= work_per_report) {
      budget_.report(std::exchange(work_, 0), std::exchange(nodes_, 0));
    }
  }

 private:
  WorkBudget& budget_;
  Work work_ = 0;
  std::uint64_t nodes_ = 0;
};

}  // namespace perflab::mastermind
