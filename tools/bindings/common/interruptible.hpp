// Long native work that leaves Python free to run other threads and to answer Ctrl-C.
#pragma once

#include <atomic>
#include <mutex>

#include "common/run_control.hpp"

namespace perflab::bindings {

// The time runs from this call.
RunControl control_from_arguments(int threads, std::optional<double> time_limit = {},
                                  const std::optional<std::string>& checkpoint = {});

class Interruptible {
 public:
  // The functions of `given` may touch Python, since only the thread with the GIL calls them. It
  // calls `poll` too while it waits.
  explicit Interruptible(RunControl given = {}, std::function<void()> poll = {});

  // For the work, which may ask either.
  bool must_stop() const { return must_stop_; }
  const RunControl& control() const { return for_work_; }

  // Runs `work` on a thread of its own, which must not touch Python.
  //
  // Meanwhile the calling thread releases the GIL, and takes it back a few times a second to run
  // signal handlers and to pass on the latest reports. If one of those raises, this stops the work,
  // waits for its end, and passes the exception on. A deadline before any result is a TimeoutError.
  void run(const std::function<void()>& work);

 private:
  void post(const Progress& progress);
  void deliver();

  RunControl given_;
  RunControl for_work_;
  std::function<void()> poll_;
  std::atomic<bool> must_stop_ = false;

  std::mutex mutex_;
  std::optional<Progress> progress_;
  std::optional<std::string> warning_;
};

}  // namespace perflab::bindings
