#include "poker/equity/watch.hpp"

namespace perflab::poker {

void Watch::forecast(double nanoseconds, std::uint64_t tasks) const {
  if (effort_.on_forecast) {
    const std::uint64_t busy_threads = std::min<std::uint64_t>(tasks, threads_.count());
    effort_.on_forecast(nanoseconds / 1e9 / static_cast<double>(busy_threads));
  }
}

bool Watch::must_stop() {
  const std::unique_lock lock(asking_, std::try_to_lock);
  if (has_stopped_ || !lock.owns_lock()) {
    return has_stopped_;
  }

  if (effort_.on_progress) {
    effort_.on_progress(static_cast<double>(finished_) / static_cast<double>(tasks_));
  }

  const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
  const bool is_late = effort_.time_limit && seconds >= *effort_.time_limit;
  has_stopped_ = is_late || (effort_.should_stop && effort_.should_stop());
  return has_stopped_;
}

void Watch::run_wave(std::size_t size, const std::function<void(std::size_t)>& task) const {
  if (size == 1) {
    task(0);
  } else {
    threads_.run([&] { threads_.for_each(size, task); });
  }
}

}  // namespace perflab::poker
