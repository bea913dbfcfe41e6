#include "mastermind/exact/prover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/error.hpp"
#include "common/monitor.hpp"
#include "mastermind/exact/driver/run.hpp"

namespace perflab::mastermind {

Prover::Prover(const Engine& engine, const Rules& rules, const Effort& effort, RunControl control)
    : problem_{.rules = rules},
      effort_(effort),
      control_(std::move(control)),
      run_(std::make_unique<Run>(problem_, effort_, engine.threads_for_search(control_),
                                 engine.habits)),
      searcher_(engine.routines.open_searcher(*run_)) {}

Prover::~Prover() = default;

std::vector<Code> Prover::guesses(const Situation& situation) {
  const Task task = task_at(situation);

  std::vector<Code> guesses;
  if (task.max_depth > 0) {
    work_on([&] { guesses = searcher_->guesses(task); });
  }
  return guesses;
}

Ruling Prover::best_among(const Situation& situation, std::vector<Code> guesses, Cost limit) {
  Task task = task_at(situation);
  for (const Code guess : guesses) {
    validate_next_guess(problem_.rules, situation.history, guess);
  }
  if (guesses.empty() || task.max_depth == 0) {
    return {};
  }

  task.among = std::move(guesses);
  std::ranges::sort(task.among);

  // The search takes a limit above the least that any set of this size costs.
  const Cost search_limit = std::clamp(limit, 2 * searcher_->secrets(), impossible);

  Ruling ruling;
  work_on([&] {
    run_->lead.reset();
    ruling.total = searcher_->bound(task, search_limit);

    const std::optional<Lead> lead = run_->lead;
    if (lead && ruling.total < limit) {
      if (std::optional<Tree> tree = searcher_->build(lead->task)) {
        ruling.tree = std::move(tree->root);
      }
    }
  });
  return ruling;
}

Ruling Prover::narrowly(const Situation& situation, int width) {
  if (width < 1) {
    throw InputError(
        fmt::format("a search cannot try {} guesses at a node; allow at least 1", width));
  }

  Task task = task_at(situation);
  task.width = width;

  std::optional<Tree> tree;
  work_on([&] { tree = searcher_->build(task); });
  return tree ? Ruling{tree->total, std::move(tree->root)} : Ruling{.total = 0};
}

Task Prover::task_at(const Situation& situation) {
  searcher_->move_to(situation.history,
                     starting_secrets(problem_.rules, situation.history, std::nullopt));

  const int guesses_left = situation.guesses_left.value_or(unlimited_guesses);
  return {.max_depth = std::clamp(guesses_left, 0, unlimited_guesses)};
}

void Prover::work_on(const std::function<void()>& work) {
  Monitor monitor(control_);
  run_->work.set_poll([&] {
    monitor.report({.what = "the search", .nodes = run_->work.nodes()});
    return !monitor.must_stop();
  });
  if (!run_->work.run(WorkBudget::unlimited, [&] { run_->threads.run(work); })) {
    throw Stopped();
  }
}

}  // namespace perflab::mastermind
