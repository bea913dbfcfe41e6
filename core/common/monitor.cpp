#include "common/monitor.hpp"

#include <algorithm>
#include <utility>

#include "common/error.hpp"
#include "common/files.hpp"

namespace perflab {

Deadline deadline_after(Seconds time_limit) {
  if (!(time_limit.count() >= 0)) {
    throw InputError("a time limit must be a number of seconds, and not below 0");
  }
  return Clock::now() + time_limit;
}

void Monitor::report(const Progress& progress) {
  if (control_.on_progress) {
    const std::scoped_lock lock(calling_);
    last_report_ = progress;
    control_.on_progress(progress);
  }
}

bool Monitor::must_stop() {
  if (control_.deadline && Clock::now() >= *control_.deadline) {
    stop();
  }
  if (has_stopped_ || !(control_.should_stop || control_.on_progress)) {
    return has_stopped_;
  }

  if (const std::unique_lock lock(calling_, std::try_to_lock); lock) {
    if (last_report_) {
      control_.on_progress(*last_report_);
    }
    if (control_.should_stop && control_.should_stop()) {
      stop();
    }
  }
  return has_stopped_;
}

void Monitor::check() {
  if (must_stop()) {
    throw Stopped();
  }
}

std::optional<std::filesystem::path> Monitor::earlier_checkpoint() const {
  if (!control_.checkpoint) {
    return std::nullopt;
  }
  check_writable(*control_.checkpoint);
  remove_abandoned_writes(*control_.checkpoint);

  std::error_code ignored;
  return std::filesystem::exists(*control_.checkpoint, ignored) ? control_.checkpoint
                                                                : std::nullopt;
}

// A kill loses a fifth of a short run at most. Saving takes a tenth of the time at most.
bool Monitor::save(const Save& write) {
  constexpr Seconds longest_interval{30};
  if (!control_.checkpoint) {
    return false;
  }

  const Seconds started = elapsed();
  bool is_saved = true;
  try {
    write(*control_.checkpoint);
  } catch (const InputError& error) {
    is_saved = false;
    warn(std::string(error.what()) + ". Any earlier checkpoint stays whole.");
  }

  const Seconds interval = std::clamp(elapsed() / 4, shortest_save_interval, longest_interval);
  next_save_ = elapsed() + std::max(interval, 9 * (elapsed() - started));
  return is_saved;
}

void Monitor::save_if_due(const Save& write) {
  if (control_.checkpoint && elapsed() >= next_save_) {
    save(write);
  }
}

// A full disk fails again and again, and is mentioned once.
void Monitor::warn(const std::string& text) {
  const std::scoped_lock lock(calling_);
  if (std::exchange(last_warning_, text) != text && control_.on_warning) {
    control_.on_warning(text);
  }
}

}  // namespace perflab
