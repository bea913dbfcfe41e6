// The only file that names oneTBB. It is compiled without ThreadSanitizer, which would see half of
// that library's own locking. Instead it tells the sanitizer which order oneTBB guarantees.
#include "common/threads.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/partitioner.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <optional>

#include "common/error.hpp"

// They are null without the sanitizer.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] void __tsan_acquire(void* address);
extern "C" [[gnu::weak]] void __tsan_release(void* address);
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace perflab {
namespace {

constexpr int most_threads_for_tests = 16;
std::optional<tbb::global_control> oversubscription;

// Calls `begin` on one mark at once, and `end` on another at the end of its life.
class OrderMarks {
 public:
  using Mark = void (*)(void*);

  OrderMarks(Mark begin, char& first, Mark end, char& last) : end_(end), last_(last) {
    if (begin != nullptr) {
      begin(&first);
    }
  }

  ~OrderMarks() {
    if (end_ != nullptr) {
      end_(&last_);
    }
  }

  OrderMarks(const OrderMarks&) = delete;
  OrderMarks& operator=(const OrderMarks&) = delete;

 private:
  Mark end_;
  char& last_;
};

// Each task comes after the fork and before the join. Two tasks have no order between them.
struct ForkAndJoin {
  char fork = 0;
  char join = 0;

  OrderMarks around_all() { return {__tsan_release, fork, __tsan_acquire, join}; }
  OrderMarks around_task() { return {__tsan_acquire, fork, __tsan_release, join}; }
};

}  // namespace

void allow_more_threads_than_cores() {
  oversubscription.emplace(tbb::global_control::max_allowed_parallelism, most_threads_for_tests);
}

Threads::Threads(int limit) {
  if (limit < 0) {
    throw InputError(fmt::format("work cannot run on {} threads; use at least 1", limit));
  }
  if (limit != 1) {
    const int cores = tbb::info::default_concurrency();
    const int most = oversubscription ? most_threads_for_tests : cores;
    count_ = std::min(limit == all_cores ? cores : limit, most);
    index_marks_.resize(count_);
  }
}

std::size_t Threads::index_in_arena() { return tbb::this_task_arena::current_thread_index(); }

void Threads::run(const std::function<void()>& work) const {
  if (count_ == 1) {
    work();
    return;
  }

  ForkAndJoin order;
  const OrderMarks all = order.around_all();
  tbb::task_arena(count_).execute([&] {
    const OrderMarks task = order.around_task();
    work();
  });
}

void Threads::for_each(std::size_t tasks, const std::function<void(std::size_t)>& task) const {
  if (count_ == 1) {
    for (std::size_t index = 0; index < tasks; ++index) {
      task(index);
    }
    return;
  }

  ForkAndJoin order;
  const OrderMarks all = order.around_all();
  const auto run_task = [&](std::size_t number) {
    const OrderMarks own = order.around_task();

    // One thread may take over the index of another that has left.
    char& mark = index_marks_.at(index());
    const OrderMarks same_index(__tsan_acquire, mark, __tsan_release, mark);
    task(number);
  };

  // Otherwise a throw in an outer loop would cancel this one, and let it return half done.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, tasks, run_task, tbb::simple_partitioner(), context);
}

}  // namespace perflab
