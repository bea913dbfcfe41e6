#include "common/task_runner.hpp"

#include <algorithm>
#include <cassert>
#include <map>

namespace perflab {
namespace {

// Commits that wait for those of earlier tasks.
class CommitQueue {
 public:
  CommitQueue(std::uint64_t first, const std::function<void(std::uint64_t)>& on_commit)
      : next_(first), on_commit_(on_commit) {}

  void add(std::uint64_t task, TaskRunner::Commit commit) {
    const std::scoped_lock lock(mutex_);
    assert(task >= next_ && !waiting_.contains(task));

    if (task != next_) {
      waiting_.emplace(task, std::move(commit));
      return;
    }

    commit();
    for (++next_; const auto due = waiting_.extract(next_); ++next_) {
      due.mapped()();
    }
    on_commit_(next_);
  }

  std::uint64_t committed() const { return next_; }

 private:
  std::mutex mutex_;
  std::map<std::uint64_t, TaskRunner::Commit> waiting_;
  std::uint64_t next_;
  const std::function<void(std::uint64_t)>& on_commit_;
};

}  // namespace

bool TaskRunner::run(const Progress& stage, std::uint64_t first, std::uint64_t count,
                     const Task& task) {
  const std::function<void(std::uint64_t)> report_done = [&](std::uint64_t done) {
    Progress now = stage;
    now.share = static_cast<double>(done) / static_cast<double>(std::max<std::uint64_t>(count, 1));
    report(now);
  };
  report_done(first);

  CommitQueue queue(first, report_done);
  std::atomic<std::uint64_t> next = first;
  const auto work = [&](std::size_t worker) {
    try {
      for (std::uint64_t own = next++; own < count; own = next++) {
        check();
        queue.add(own, task(own, worker));
      }
    } catch (const GivenUp&) {
      next = count;
    } catch (const Stopped&) {
      stop();
    } catch (...) {
      stop();
      throw;
    }
  };

  if (count <= first + 1) {
    work(0);
  } else {
    threads_.run([&] { threads_.for_each(workers(), work); });
  }
  return queue.committed() >= count;
}

}  // namespace perflab
