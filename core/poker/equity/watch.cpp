#include "poker/equity/watch.hpp"

namespace perflab::poker {

void Watch::forecast(double nanoseconds, std::uint64_t tasks) const {
  if (effort_.on_forecast) {
    const std::uint64_t busy_threads = std::min<std::uint64_t>(tasks, threads_.count());
    effort_.on_forecast(nanoseconds / 1e9 / static_cast<double>(busy_threads));
  }
}

bool Watch::must_stop() {
  return lookout_.must_stop([this] {
    if (effort_.on_progress) {
      effort_.on_progress(static_cast<double>(finished_) / static_cast<double>(tasks_));
    }
  });
}

void Watch::run_wave(std::size_t size, const std::function<void(std::size_t)>& task) const {
  if (size == 1) {
    task(0);
  } else {
    threads_.run([&] { threads_.for_each(size, task); });
  }
}

}  // namespace perflab::poker
