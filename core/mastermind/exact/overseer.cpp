#include "mastermind/exact/overseer.hpp"

#include <algorithm>

#include "common/error.hpp"
#include "common/files.hpp"
#include "mastermind/exact/checkpoint.hpp"

namespace perflab::mastermind {
namespace {

std::optional<double> seconds_allowed(const Effort& effort) {
  return effort.time_limit ? std::optional(effort.time_limit->count()) : std::nullopt;
}

}  // namespace

Overseer::Overseer(Run& run, KnownBounds& bounds)
    : run_(run),
      bounds_(bounds),
      lookout_(seconds_allowed(run.effort), run.effort.should_stop, run.start) {
  if (const std::optional<CheckpointPlan>& plan = run.effort.checkpoint) {
    prepare_checkpoint(plan->path);
    if (std::optional<KnownBounds> stored = checkpoint_.emplace(plan->path, run).load()) {
      bounds = std::move(*stored);
      has_resumed_ = true;
    }
  }
  run.watch.set_overseer([this] { return may_go_on(); });
}

void Overseer::follow_share(bool follows) {
  time_for_share_ += follows_share_ ? elapsed() - last_switch_ : Seconds(0);
  last_switch_ = elapsed();
  follows_share_ = follows;
}

bool Overseer::expects_to_run_out() const {
  const std::optional<Seconds>& limit = run_.effort.time_limit;
  return limit && 4 * share_done_ * *limit < time_for_share_;
}

bool Overseer::save() {
  const std::optional<CheckpointPlan>& plan = run_.effort.checkpoint;
  if (!plan || !checkpoint_) {
    return false;
  }

  bool is_saved = true;
  try {
    checkpoint_->save(bounds_);
  } catch (const InputError& error) {
    is_saved = false;
    if (plan->on_failure) {
      plan->on_failure(error.what());
    }
  }

  const Seconds interval = std::max(Seconds(0.25), elapsed() / 4);
  next_save_ = elapsed() + std::min(interval, plan->longest_interval);
  return is_saved;
}

bool Overseer::may_go_on() {
  report();
  if (run_.effort.checkpoint && elapsed() >= next_save_) {
    save();
  }
  return has_grace_ || !must_stop();
}

void Overseer::report() {
  if (follows_share_) {
    share_done_ = std::max(share_done_, run_.share_of_task.load());
  }

  std::optional<int> best = bounds_.best ? std::optional(bounds_.best_value) : std::nullopt;
  if (run_.lead) {
    best = std::min(best.value_or(impossible), run_.lead->total);
  }

  const std::uint64_t nodes = run_.watch.nodes();
  if (run_.problem.on_progress) {
    const bool is_total = run_.problem.objective == Objective::total;
    run_.problem.on_progress({.nodes = nodes, .best_total = is_total ? best : std::nullopt});
  }
  if (run_.effort.on_standing) {
    run_.effort.on_standing({.nodes = nodes,
                             .best = best,
                             .lower_bound = bounds_.lower_bound,
                             .share_done = share_done_});
  }
}

}  // namespace perflab::mastermind
