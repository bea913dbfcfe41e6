#include "common/lookout.hpp"

namespace perflab {

bool Lookout::must_stop(const std::function<void()>& report) {
  const std::unique_lock lock(asking_, std::try_to_lock);
  if (has_stopped_ || !lock.owns_lock()) {
    return has_stopped_;
  }

  if (report) {
    report();
  }

  const bool is_late = seconds_allowed_ && seconds() >= *seconds_allowed_;
  if (is_late || (should_stop_ && should_stop_())) {
    stop();
  }
  return has_stopped_;
}

}  // namespace perflab
