#include "mastermind/exact/driver/anytime_driver.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "mastermind/exact/bounds/size_bound.hpp"

namespace perflab::mastermind {
namespace {

// Under a second. A proof that is quicker is never interrupted.
constexpr Work first_round = Work{1} << 33;

int depth_of(const StrategyNode& node) {
  int below = 0;
  for (const StrategyNode& branch : node.next) {
    below = std::max(below, depth_of(branch));
  }
  return 1 + below;
}

// Each guess wins one game at most, and each of its other replies leads to one more guess.
int bound_by_counting(int secrets, const Problem& problem) {
  const int pegs = problem.rules.pegs;
  const SizeBound bound(reply_count(pegs) + 1, pegs);

  int total = 0;
  int depth = 0;
  for (; bound.capacity(depth) < secrets; ++depth) {
    total += secrets - bound.capacity(depth);
  }

  if (depth > problem.max_depth.value_or(depth)) {
    return impossible;
  }
  return problem.objective == Objective::total ? total : depth;
}

}  // namespace

AnytimeDriver::AnytimeDriver(Run& run, const RunControl& control) : run_(run), control_(control) {
  if (const std::optional<std::filesystem::path> path = monitor_.earlier_checkpoint()) {
    bounds_ = checkpoint_.load(*path);
    has_resumed_ = true;
  }
  run.work.set_poll([this] { return may_go_on(); });
}

Finding AnytimeDriver::run(Searcher& searcher) {
  searcher_ = &searcher;
  bounds_.lower_bound =
      std::max(bounds_.lower_bound, bound_by_counting(searcher.secrets(), run_.problem));

  // A width that cuts no guess is no narrow search.
  const std::optional<int> width = run_.effort.width;
  if (is_infeasible()) {
    is_finished_ = true;
  } else if (width && std::cmp_less(*width, code_count(run_.problem.rules))) {
    search_narrowly(*width);
  } else {
    prove_in_rounds();
  }

  if (!is_finished_) {
    finish_after_stop();
  }

  assert(!bounds_.best || bounds_.lower_bound <= bounds_.best_value || has_resumed_);

  Finding finding;
  finding.checkpoint_saved = monitor_.save(save_);
  if (bounds_.best) {
    finding.strategy = Strategy{run_.problem.rules, std::move(*bounds_.best)};
    finding.value = bounds_.best_value;
  }
  finding.lower_bound = bounds_.lower_bound;
  finding.proved = finding.strategy ? finding.value == finding.lower_bound : is_infeasible();
  finding.stopped = !is_finished_ && !finding.proved;
  finding.resumed = has_resumed_;
  finding.threads = run_.threads.count();
  finding.counters = searcher.counters();
  return finding;
}

void AnytimeDriver::prove_in_rounds() {
  // Where nobody can stop the proof or watch it, the bounds would be of no use.
  const bool is_watched =
      control_.deadline || control_.checkpoint || control_.should_stop || control_.on_progress;

  for (Work round = is_watched ? first_round : WorkBudget::unlimited; !monitor_.must_stop();
       round *= 2) {
    is_finished_ = toward_the_goal(round, [this] { prove(); });
    if (is_finished_) {
      return;
    }

    // The bounds get little time, unless they are all that this run is likely to achieve.
    const Work work_for_bounds = expects_to_run_out() ? 2 * round : round / 16;
    within(WorkBudget::unlimited, [this] { find_any_strategy(); });
    within(std::max(work_for_bounds, 4 * greedy_work_), [this] { follow_lead(); });
    within(work_for_bounds, [this] { raise_lower_bound(true); });
    within(work_for_bounds, [this] {
      while (std::cmp_less(2 * bounds_.width_done, code_count(run_.problem.rules))) {
        widen(2 * bounds_.width_done);
      }
    });
  }
}

// The lower bound is worked out on one thread, so that it too is the same in every run. Widths
// that are a quarter of the next cost little, and leave an answer if the time runs out.
void AnytimeDriver::search_narrowly(int width) {
  if (bounds_.width_done == 0) {
    within(WorkBudget::unlimited, [this] { find_any_strategy(); });
    within(2 * greedy_work_, [this] { raise_lower_bound(false); });
  }

  while (bounds_.width_done < width && !monitor_.must_stop()) {
    int next = width;
    while (next / 4 > bounds_.width_done) {
      next /= 4;
    }

    const auto work = [this, next] { widen(next); };
    if (next == width) {
      toward_the_goal(WorkBudget::unlimited, work);
    } else {
      within(WorkBudget::unlimited, work);
    }
  }
  is_finished_ = bounds_.width_done >= width;
}

void AnytimeDriver::finish_after_stop() {
  ignores_stop_ = true;
  run_.threads.run([this] {
    run_.work.run(WorkBudget::unlimited, [this] { find_any_strategy(); });
    run_.work.run(std::max(first_round, 8 * greedy_work_), [this] { follow_lead(); });
  });
}

void AnytimeDriver::prove() {
  std::optional<Tree> tree;

  if (run_.problem.objective == Objective::depth) {
    // The depths go upward, so the first that works is the smallest.
    Task task = task_for(Objective::depth);
    const int max_depth = task.max_depth;
    for (task.max_depth = 1; task.max_depth <= max_depth && !tree; ++task.max_depth) {
      bounds_.lower_bound = std::max(bounds_.lower_bound, task.max_depth);
      tree = searcher_->build(task);
    }
  } else {
    // The search for the worst case finds a limit that cannot be met far sooner.
    if (run_.problem.max_depth && !bounds_.best) {
      offer(searcher_->build(task_for(Objective::depth)));
    }
    if (!run_.problem.max_depth || bounds_.best) {
      tree = searcher_->build(task_for(Objective::total));
    }
  }

  bounds_.best.reset();
  offer(std::move(tree));
  bounds_.lower_bound = bounds_.best ? bounds_.best_value : impossible;
}

// A good total makes a good worst case, from which a narrow search can go further down.
void AnytimeDriver::widen(int width) {
  if (run_.problem.objective == Objective::total || !bounds_.best) {
    offer(searcher_->build(task_for(Objective::total, width)));
  }

  Task task = task_for(Objective::depth, width);
  while (run_.problem.objective == Objective::depth && bounds_.best &&
         bounds_.best_value > bounds_.lower_bound && bounds_.best_value <= task.max_depth) {
    task.max_depth = bounds_.best_value - 1;
    offer(searcher_->build(task));
  }
  bounds_.width_done = width;
}

void AnytimeDriver::find_any_strategy() {
  if (bounds_.width_done == 0) {
    const Work before = run_.work.work();
    widen(1);
    greedy_work_ = run_.work.work() - before;
  }
}

// The work grows steeply with the limit. So the bound goes up in steps, and a step that has run
// out of time is halved.
void AnytimeDriver::raise_lower_bound(bool takes_threads) {
  if (run_.problem.objective != Objective::total || !bounds_.best) {
    return;
  }

  Task task = task_for(Objective::total);
  task.takes_threads = takes_threads;

  while (bounds_.lower_bound < bounds_.best_value) {
    const int longest_step = 1 + ((bounds_.best_value - bounds_.lower_bound) / 4);
    const int step = bound_step_ == 0 ? longest_step : std::min(bound_step_, longest_step);
    const Cost limit = bounds_.lower_bound + step;

    bound_step_ = (step + 1) / 2;
    bounds_.lower_bound = searcher_->bound(task, limit);
    bound_step_ = step;

    if (bounds_.lower_bound < limit) {
      return;
    }
  }
}

void AnytimeDriver::follow_lead() {
  const std::optional<Lead> lead = run_.lead;
  if (lead && (!bounds_.best || lead->total < bounds_.best_value)) {
    offer(searcher_->build(lead->task));
  }
}

bool AnytimeDriver::within(Work budget, const std::function<void()>& work) {
  if (monitor_.must_stop()) {
    return false;
  }
  return run_.work.run(budget, [&] { run_.threads.run(work); });
}

bool AnytimeDriver::toward_the_goal(Work budget, const std::function<void()>& work) {
  const Seconds started = monitor_.elapsed();
  is_toward_the_goal_ = true;
  const bool has_finished = within(budget, work);
  is_toward_the_goal_ = false;
  time_for_share_ += monitor_.elapsed() - started;
  return has_finished;
}

// Whether the share done so far points far past the deadline.
bool AnytimeDriver::expects_to_run_out() const {
  if (!control_.deadline) {
    return false;
  }
  const Seconds time_allowed = monitor_.elapsed() + (*control_.deadline - Clock::now());
  return 4 * share_done_ * time_allowed < time_for_share_;
}

// The searching threads call this, one at a time.
bool AnytimeDriver::may_go_on() {
  monitor_.report(progress());
  monitor_.save_if_due(save_);
  return ignores_stop_ || !monitor_.must_stop();
}

Progress AnytimeDriver::progress() {
  if (is_toward_the_goal_) {
    share_done_ = std::max(share_done_, run_.share_of_task.load());
  }

  std::optional<int> best = bounds_.best ? std::optional(bounds_.best_value) : std::nullopt;
  if (run_.lead) {
    best = std::min(best.value_or(impossible), run_.lead->total);
  }
  return {.what = "the search",
          .share = share_done_,
          .nodes = run_.work.nodes(),
          .best = best,
          .lower_bound = bounds_.lower_bound};
}

Task AnytimeDriver::task_for(Objective objective, int width) const {
  const int max_depth = run_.problem.max_depth.value_or(unlimited_guesses);
  return {.objective = objective,
          .max_depth = std::min(max_depth, unlimited_guesses),
          .width = width,
          .first = run_.problem.first};
}

int AnytimeDriver::value_of(const Tree& tree) const {
  return run_.problem.objective == Objective::total ? tree.total : depth_of(tree.root);
}

// A tie goes to the later tree, whose search has looked further.
void AnytimeDriver::offer(std::optional<Tree> tree) {
  if (tree && (!bounds_.best || value_of(*tree) <= bounds_.best_value)) {
    bounds_.best_value = value_of(*tree);
    bounds_.best = std::move(tree->root);
  }
}

}  // namespace perflab::mastermind
