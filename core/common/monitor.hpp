// The job's side of a RunControl: it reports, notices when to stop, and saves the checkpoint.
#pragma once

#include <atomic>
#include <mutex>

#include "common/run_control.hpp"

namespace perflab {

// All threads of one job share one. It allocates nothing unless it has to warn or to save.
class Monitor {
 public:
  using Save = std::function<void(const std::filesystem::path&)>;

  // The control must outlive it.
  explicit Monitor(const RunControl& control) : control_(control) {}

  // The text of `what` must last until the next report.
  void report(const Progress& progress);

  // Repeats the last report, and then asks the clock and the caller. If another thread is doing
  // so, it does not wait. Once true, it stays true.
  bool must_stop();

  // Throws Stopped if the job must stop.
  void check();

  bool has_stopped() const { return has_stopped_; }
  void stop() { has_stopped_ = true; }

  Seconds elapsed() const { return Clock::now() - start_; }

  // The checkpoint, if there is one to resume from. Throws InputError if it cannot be written.
  std::optional<std::filesystem::path> earlier_checkpoint() const;

  // For one thread at a time. It tells whether there is an up-to-date checkpoint now. An InputError
  // from `write` is only a warning.
  bool save(const Save& write);
  void save_if_due(const Save& write);

 private:
  static constexpr Seconds shortest_save_interval{0.25};

  void warn(const std::string& text);

  const RunControl& control_;
  Clock::time_point start_ = Clock::now();
  std::atomic<bool> has_stopped_ = false;
  Seconds next_save_ = shortest_save_interval;

  // Held during each call of the control's functions, and for the two below.
  std::mutex calling_;
  std::optional<Progress> last_report_;
  std::string last_warning_;
};

// Lets one thread's busy loop check for a stop, at next to no cost.
class StopPoller {
 public:
  explicit StopPoller(Monitor& monitor) : monitor_(&monitor) {}

  // Throws Stopped.
  void step() {
    if (++steps_ % steps_between_checks == 0) {
      monitor_->check();
    }
  }

  std::uint64_t steps() const { return steps_; }

 private:
  static constexpr std::uint64_t steps_between_checks = 1 << 14;

  Monitor* monitor_;
  std::uint64_t steps_ = 0;
};

}  // namespace perflab
