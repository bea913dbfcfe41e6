#include "cli/snake/core_share.hpp"

namespace perflab::cli {

CoreShare::Turn::Turn(CoreShare& share, Deadline deadline) : share_(share) {
  std::unique_lock lock(share.mutex_);
  if (share.idle_.empty()) {
    share.waiting_.emplace(deadline, this);
    share.note_waiting();
    has_core_.wait(lock, [this] { return memory_ != nullptr; });
  } else {
    memory_ = share.idle_.back() ? std::move(share.idle_.back())
                                 : std::make_unique<snake::SearchMemory>();
    share.idle_.pop_back();
  }
  start_ = Clock::now();
}

CoreShare::Turn::~Turn() {
  const std::scoped_lock lock(share_.mutex_);
  if (share_.waiting_.empty()) {
    share_.idle_.push_back(std::move(memory_));
    return;
  }

  Turn& next = *share_.waiting_.extract(share_.waiting_.begin()).mapped();
  share_.note_waiting();
  next.memory_ = std::move(memory_);
  next.has_core_.notify_one();
}

bool CoreShare::Turn::is_over() const {
  const auto waiting = static_cast<double>(share_.waiting_count_);
  const double turns_on_this_core = 1 + (waiting / share_.cores_);
  return waiting > 0 &&
         Clock::now() - start_ >= (share_.earliest_deadline_.load() - start_) / turns_on_this_core;
}

void CoreShare::note_waiting() {
  if (!waiting_.empty()) {
    earliest_deadline_ = waiting_.begin()->first;
  }
  waiting_count_ = waiting_.size();
}

}  // namespace perflab::cli
