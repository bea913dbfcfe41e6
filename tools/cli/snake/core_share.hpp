// Shares a few cores among many searches, each of which has a deadline.
//
// With a thread running for each, every search would wait long for its turn on a core, even to read
// its request or to send its reply. So only one runs on each core, and it ends early enough to
// leave those that wait as much time as it has had.
#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "snake/search/task.hpp"

namespace perflab::cli {

class CoreShare {
 public:
  explicit CoreShare(int cores) : cores_(cores), idle_(cores) {}

  // While it lives, the thread has a core. Of those that wait, the earliest deadline goes first.
  class Turn {
   public:
    Turn(CoreShare& share, Deadline deadline);
    ~Turn();
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

    snake::SearchMemory& memory() { return *memory_; }

    // Whether others wait, and this one has had its share.
    bool is_over() const;

   private:
    CoreShare& share_;
    std::unique_ptr<snake::SearchMemory> memory_;
    std::condition_variable has_core_;
    Deadline start_;
  };

 private:
  void note_waiting();

  int cores_;

  std::mutex mutex_;
  std::vector<std::unique_ptr<snake::SearchMemory>> idle_;  // Null for a core that is not yet used.
  std::multimap<Deadline, Turn*> waiting_;

  // Of those, for the searches to read without the lock.
  std::atomic<std::size_t> waiting_count_ = 0;
  std::atomic<Deadline> earliest_deadline_;
};

}  // namespace perflab::cli
