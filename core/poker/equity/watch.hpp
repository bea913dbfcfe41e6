// Runs a job's tasks on threads, reports its progress, and notices when it must stop.
#pragma once

#include <algorithm>
#include <atomic>
#include <vector>

#include "common/lookout.hpp"
#include "poker/equity/problem.hpp"

namespace perflab::poker {

class Watch {
 public:
  explicit Watch(const Effort& effort)
      : effort_(effort),
        threads_(effort.threads),
        lookout_(effort.time_limit, effort.should_stop) {}

  // Passes on the time that the tasks should take together.
  void forecast(double nanoseconds, std::uint64_t tasks) const;

  // Asks the caller and the clock. A long task should do so now and then, from its own thread.
  bool must_stop();

  bool has_stopped() const { return lookout_.has_stopped(); }

  // The sum of task(0) to task(tasks - 1). They are added in this order, so threads cannot change
  // the rounding. Once the job must stop, no task starts but the first.
  template <class Sum, class Task>
  Sum sum_of_tasks(std::uint64_t tasks, const Task& task) {
    constexpr std::uint64_t wave_size = 4096;
    tasks_ = tasks;

    Sum sum;
    for (std::uint64_t first = 0; first < tasks && !has_stopped(); first += wave_size) {
      std::vector<Sum> wave(std::min(wave_size, tasks - first));
      run_wave(wave.size(), [&](std::size_t index) {
        if (first + index == 0 || !must_stop()) {
          wave[index] = task(first + index);
          ++finished_;
        }
      });

      for (const Sum& part : wave) {
        sum += part;
      }
    }
    return sum;
  }

 private:
  void run_wave(std::size_t size, const std::function<void(std::size_t)>& task) const;

  const Effort& effort_;
  Threads threads_;
  Lookout lookout_;

  std::uint64_t tasks_ = 1;
  std::atomic<std::uint64_t> finished_ = 0;
};

}  // namespace perflab::poker
