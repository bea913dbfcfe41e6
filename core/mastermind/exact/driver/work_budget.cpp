#include "mastermind/exact/driver/work_budget.hpp"

#include <algorithm>

namespace perflab::mastermind {

bool WorkBudget::run(Work budget, const std::function<void()>& search) {
  end_of_budget_ = work_ + std::min(budget, unlimited - work_);
  is_interrupted_ = false;

  try {
    search();
    return true;
  } catch (const Stopped&) {
    if (failure_) {
      std::rethrow_exception(std::exchange(failure_, nullptr));
    }
    return false;
  }
}

void WorkBudget::report(Work work, std::uint64_t nodes) {
  nodes_ += nodes;
  work_ += work;
  if (work_ > end_of_budget_) {
    is_interrupted_ = true;
  }

  poll();
  if (is_interrupted_) {
    throw Stopped();
  }
}

void WorkBudget::poll() {
  const std::unique_lock lock(asking_, std::try_to_lock);
  if (!lock || !may_go_on_ || failure_) {
    return;
  }

  try {
    if (!may_go_on_()) {
      is_interrupted_ = true;
    }
  } catch (...) {
    failure_ = std::current_exception();
    is_interrupted_ = true;
  }
}

}  // namespace perflab::mastermind
