#include "tetris/search/runner.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "common/error.hpp"
#include "common/files.hpp"

namespace perflab::tetris {
namespace {

constexpr std::chrono::seconds shortest_save_interval(2);

// Saving takes at most one part in this many of the time.
constexpr int work_for_each_save = 50;

// Commits that wait for those of earlier tasks.
class CommitLine {
 public:
  explicit CommitLine(std::uint64_t first) : next_(first) {}

  // Returns the number of tasks that are committed now.
  std::uint64_t add(std::uint64_t task, Runner::Commit commit) {
    const std::scoped_lock lock(mutex_);
    waiting_.emplace(task, std::move(commit));
    while (const auto due = waiting_.extract(next_)) {
      due.mapped()();
      ++next_;
    }
    return next_;
  }

  std::uint64_t committed() const { return next_; }

 private:
  std::mutex mutex_;
  std::map<std::uint64_t, Runner::Commit> waiting_;
  std::uint64_t next_;
};

}  // namespace

Runner::Runner(const Effort& effort)
    : effort_(effort),
      threads_(effort.threads),
      lookout_(effort.time_limit, effort.should_stop),
      next_save_(Clock::now() + shortest_save_interval) {}

bool Runner::run(std::string_view what, std::uint64_t first, std::uint64_t count,
                 const Task& task) {
  const auto share_of = [count](std::uint64_t done) {
    return static_cast<double>(done) / static_cast<double>(std::max<std::uint64_t>(count, 1));
  };
  report(share_of(first), what);

  CommitLine line(first);
  std::atomic<std::uint64_t> next = first;
  const auto work = [&](std::size_t worker) {
    try {
      for (std::uint64_t own = next++; own < count; own = next++) {
        check();
        report(share_of(line.add(own, task(own, worker))), what);
      }
    } catch (const Stopped&) {
      return;
    } catch (...) {
      lookout_.stop();
      throw;
    }
  };

  if (count <= first + 1) {
    work(0);
  } else {
    threads_.run([&] { threads_.for_each(workers(), work); });
  }
  return line.committed() >= count;
}

void Runner::check() {
  const auto report_progress = [this] {
    if (effort_.on_progress) {
      effort_.on_progress(share_, what_);
    }
  };
  if (lookout_.must_stop(report_progress)) {
    throw Stopped();
  }
}

void Runner::report(double share, std::string_view what) {
  const auto pause = lookout_.pause();
  share_ = share;
  what_ = what;
}

std::optional<std::filesystem::path> Runner::earlier_checkpoint() const {
  const bool is_there = effort_.checkpoint && prepare_checkpoint(*effort_.checkpoint);
  return is_there ? effort_.checkpoint : std::nullopt;
}

void Runner::save(const Save& write) {
  if (!effort_.checkpoint) {
    return;
  }

  const Clock::time_point start = Clock::now();
  try {
    write(*effort_.checkpoint);
  } catch (const InputError& error) {
    const auto pause = lookout_.pause();
    if (std::exchange(last_warning_, error.what()) != error.what() && effort_.on_warning) {
      effort_.on_warning(fmt::format("{}. Any earlier checkpoint stays whole.", error.what()));
    }
  }

  const Clock::duration spell = work_for_each_save * (Clock::now() - start);
  next_save_ = Clock::now() + std::max<Clock::duration>(spell, shortest_save_interval);
}

void Runner::save_if_due(const Save& write) {
  if (effort_.checkpoint && Clock::now() >= next_save_) {
    save(write);
  }
}

}  // namespace perflab::tetris
