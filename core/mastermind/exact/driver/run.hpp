// What one call of the search shares, whatever the configuration.
#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "common/threads.hpp"
#include "mastermind/exact/driver/memory_plan.hpp"
#include "mastermind/exact/driver/work_budget.hpp"
#include "mastermind/exact/effort.hpp"
#include "mastermind/exact/memo/memo.hpp"

namespace perflab::mastermind {

// One question about the problem's position. A run may ask many.
struct Task {
  static constexpr int every_guess = 0;

  Objective objective = Objective::total;
  int max_depth = unlimited_guesses;
  int width = every_guess;
  std::optional<Code> first{};
  bool takes_threads = true;

  // If there are any, only these guesses may come first. Ascending.
  std::vector<Code> among{};

  bool is_narrow() const { return width != every_guess; }
};

// A first guess whose total is known, although its tree is not yet built.
struct Lead {
  Task task;
  Cost total = 0;
};

struct Run {
  // Throws InputError for a problem or an effort that cannot be met.
  Run(const Problem& asked, const Effort& allowed, int most_threads, const Habits& habits = {});

  // Keeps the costs of different kinds of task apart in the memo.
  SetKey key_of_task() const;

  // The root has a first guess with this cost under the present task.
  void note_lead(Code guess, Cost cost);

  const Problem& problem;
  const Effort& effort;
  MemoryPlan plan;
  bool uses_shortlist;
  bool uses_canonical_keys;
  Threads threads;
  Memo memo;
  WorkBudget work;

  // The root is searched by one thread while no other works, so these need no lock.
  Task task;
  std::optional<Lead> lead;

  std::atomic<double> share_of_task = 0;
};

struct Tree {
  StrategyNode root;
  Cost total = 0;
};

// The search under some configuration. Its calls may throw Stopped.
class Searcher {
 public:
  virtual ~Searcher() = default;

  // The task's best tree, if there is any.
  virtual std::optional<Tree> build(const Task& task) = 0;

  // The least total if that is below `limit`, and otherwise a lower bound that is not.
  virtual Cost bound(const Task& task, Cost limit) = 0;

  // The guesses that the task would try first, in its order.
  virtual std::vector<Code> guesses(const Task& task) = 0;

  // Later tasks are about the secrets that these turns leave, instead of the problem's.
  virtual void move_to(const std::vector<Turn>& history, std::span<const Code> secrets) = 0;

  virtual int secrets() const = 0;
  virtual Counters counters() const = 0;
};

}  // namespace perflab::mastermind
