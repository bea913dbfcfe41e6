// Work on several threads. It runs on oneTBB.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace perflab {

// As a number of threads, this means one for each core that the process may use.
inline constexpr int all_cores = 0;

// For tests, so that a small machine meets the races of a large one. Call it before any work.
void allow_more_threads_than_cores();

class Threads {
 public:
  // More threads than cores are not started. Throws InputError for a negative limit.
  explicit Threads(int limit);

  int count() const { return count_; }

  // Within run(), the calling thread's own number, below count().
  std::size_t index() const { return count_ == 1 ? 0 : index_in_arena(); }

  // Runs work that calls for_each(), and keeps all of it within the limit.
  void run(const std::function<void()>& work) const;

  // Within run(), calls `task` with each index below `tasks`, in any order. Calls may nest. If a
  // task throws, those that have not started are dropped, and the exception comes out of run().
  void for_each(std::size_t tasks, const std::function<void(std::size_t)>& task) const;

 private:
  static std::size_t index_in_arena();

  int count_ = 1;
  mutable std::vector<char> index_marks_;  // Only ThreadSanitizer looks at their addresses.
};

}  // namespace perflab
