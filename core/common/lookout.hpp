// Notices, for all threads of a long job, when it must stop.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <mutex>
#include <optional>

namespace perflab {

// It calls the caller's functions from one thread at a time, so those need no locks of their own.
class Lookout {
 public:
  using Clock = std::chrono::steady_clock;

  // `should_stop` may be empty, and must outlive the lookout.
  Lookout(std::optional<double> seconds_allowed, const std::function<bool()>& should_stop,
          Clock::time_point start = Clock::now())
      : seconds_allowed_(seconds_allowed), should_stop_(should_stop), start_(start) {}

  // Reports, and then asks the clock and the caller. If another thread is doing so, it does not
  // wait. Once true, it stays true.
  bool must_stop(const std::function<void()>& report = {});

  bool has_stopped() const { return has_stopped_; }
  void stop() { has_stopped_ = true; }

  // While this is held, no thread reports or asks.
  [[nodiscard]] std::unique_lock<std::mutex> pause() { return std::unique_lock(asking_); }

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  std::optional<double> seconds_allowed_;
  const std::function<bool()>& should_stop_;
  Clock::time_point start_;
  std::atomic<bool> has_stopped_ = false;
  std::mutex asking_;
};

}  // namespace perflab
