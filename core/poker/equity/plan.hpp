// Chooses how to play an exact job, and cuts it into tasks.
#pragma once

#include "common/task_runner.hpp"
#include "poker/engine.hpp"
#include "poker/equity/portions.hpp"

namespace perflab::poker {

// Apart from the forecast, a plan depends on neither the machine nor the threads. So weights are
// rounded in the same way everywhere.
struct Plan {
  Tally (*play)(const Engine& engine, const Portion& portion) = play_by_deal;
  std::size_t boards_per_task = 1;
  std::size_t slices = 1;

  // Roughly, on one thread.
  double nanoseconds = 0;
};

// `boards` have to be played, each with about this many `deals`.
Plan make_plan(LastPlayer last_player, const Table& table, std::size_t boards, double deals);

// The time of tasks that take this long together, on the runner's threads.
inline Seconds forecast_of(double nanoseconds, std::uint64_t tasks, const TaskRunner& runner) {
  const std::uint64_t busy_threads = std::min<std::uint64_t>(tasks, runner.workers());
  return Seconds(nanoseconds / 1e9 / static_cast<double>(busy_threads));
}

}  // namespace perflab::poker
