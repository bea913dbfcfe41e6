#pragma once

#include <functional>
#include <optional>

#include "common/monitor.hpp"
#include "mastermind/exact/driver/checkpoint.hpp"

namespace perflab::mastermind {

// Decides what to search when, so that a run which is cut short still has an answer.
//
// A proof yields nothing until it is nearly done. So it runs in ever longer rounds, and between
// them narrow searches improve the best strategy, and searches with a low limit raise the lower
// bound. Each picks up its work from the memo. The tree of a finished proof depends on none of it.
class AnytimeDriver {
 public:
  // Resumes from the control's checkpoint. Throws InputError if that is refused or cannot be
  // written.
  AnytimeDriver(Run& run, const RunControl& control);

  Finding run(Searcher& searcher);

 private:
  void prove_in_rounds();
  void search_narrowly(int width);
  void finish_after_stop();

  void prove();
  void widen(int width);
  void find_any_strategy();
  void raise_lower_bound(bool takes_threads);
  void follow_lead();

  bool within(Work budget, const std::function<void()>& work);
  bool toward_the_goal(Work budget, const std::function<void()>& work);
  bool expects_to_run_out() const;
  bool may_go_on();
  Progress progress();

  bool is_infeasible() const { return bounds_.lower_bound >= impossible; }
  Task task_for(Objective objective, int width = Task::every_guess) const;
  int value_of(const Tree& tree) const;
  void offer(std::optional<Tree> tree);

  Run& run_;
  const RunControl& control_;
  Monitor monitor_{control_};
  Searcher* searcher_ = nullptr;
  KnownBounds bounds_;

  Checkpoint checkpoint_{run_};
  Monitor::Save save_ = [this](const auto& path) { checkpoint_.save(path, bounds_); };
  bool has_resumed_ = false;

  bool is_finished_ = false;  // The proof, or the search at the width that was asked for.
  bool ignores_stop_ = false;
  int bound_step_ = 0;
  Work greedy_work_ = 0;

  // Only the work toward the goal counts for these.
  bool is_toward_the_goal_ = false;
  double share_done_ = 0;
  Seconds time_for_share_{0};
};

}  // namespace perflab::mastermind
