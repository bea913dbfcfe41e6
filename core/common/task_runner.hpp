// Runs a job's numbered tasks on threads, under a RunControl.
#pragma once

#include "common/monitor.hpp"

namespace perflab {

// A task throws this to end a run, but not the job.
struct GivenUp : std::exception {};

class TaskRunner : public Monitor {
 public:
  // A task returns what takes its result in. These run one at a time and in the tasks' order, so
  // threads change no result, and the finished tasks are always the first ones.
  using Commit = std::function<void()>;
  using Task = std::function<Commit(std::uint64_t task, std::size_t worker)>;

  explicit TaskRunner(const RunControl& control) : Monitor(control), threads_(control.threads) {}

  std::size_t workers() const { return threads_.count(); }

  // Runs the tasks from `first` to `count`, and returns whether it got through them. It reports
  // `stage` with the share that is done. A task may throw Stopped or GivenUp.
  bool run(const Progress& stage, std::uint64_t first, std::uint64_t count, const Task& task);

 private:
  Threads threads_;
};

}  // namespace perflab
