#include "mastermind/exact/driver/run.hpp"

#include <fmt/format.h>

#include "common/error.hpp"

namespace perflab::mastermind {
namespace {

// A small game ends before a shortlist has paid for its making. Canonical keys pay there only if
// sets have many mirror images, as they do with many colours or without repeats.
bool is_worth_its_cost(PruningRule rule, const Rules& rules) {
  constexpr std::uint64_t most_codes = 1296;
  constexpr int most_colors = 6;

  const bool has_many_images = rules.colors > most_colors || !rules.repeats;
  return code_count(rules) > most_codes || (rule == PruningRule::canonical_keys && has_many_images);
}

bool uses(PruningRule rule, const Rules& rules, const Effort& effort, bool lean_small_games) {
  return effort.without != rule && (!lean_small_games || is_worth_its_cost(rule, rules));
}

// Under `consistent` the only guesses are a set's own members, which are scored afresh.
MemoryPlan checked_plan(const Problem& problem, const Effort& effort, int most_threads,
                        const Habits& habits) {
  validate(problem);
  if (effort.width && *effort.width < 1) {
    throw InputError(
        fmt::format("a search cannot try {} guesses at a node; allow at least 1", *effort.width));
  }

  const bool has_multisets =
      habits.judges_multisets && !problem.rules.consistent &&
      effort.without != PruningRule::shortlist &&
      uses(PruningRule::multisets, problem.rules, effort, habits.lean_small_games);

  const bool is_table_needless = problem.rules.consistent || (has_multisets && habits.drops_table);

  const MemoryPlan wanted{.threads = Threads(most_threads).count(),
                          .has_multisets = has_multisets,
                          .has_whole_rows = !is_table_needless};
  return plan_memory(problem.rules, effort.memory, wanted);
}

}  // namespace

Run::Run(const Problem& asked, const Effort& allowed, int most_threads, const Habits& habits)
    : problem(asked),
      effort(allowed),
      plan(checked_plan(problem, effort, most_threads, habits)),
      uses_shortlist(uses(PruningRule::shortlist, problem.rules, effort, habits.lean_small_games)),
      uses_canonical_keys(
          uses(PruningRule::canonical_keys, problem.rules, effort, habits.lean_small_games)),
      threads(plan.threads),
      memo(code_count(problem.rules), plan.memo_entries, effort.key_seed) {}

void Run::note_lead(Code guess, Cost cost) {
  const bool is_total = problem.objective == Objective::total && task.objective == Objective::total;
  if (is_total && (!lead || cost < lead->total)) {
    lead = {.task = task, .total = cost};
    lead->task.first = guess;
  }
}

SetKey Run::key_of_task() const {
  const auto kind = (2 * static_cast<std::uint64_t>(task.width)) + static_cast<int>(task.objective);
  Random random = Random(0x7A5C7A5C7A5C7A5C).skipping(2 * kind);
  return SetKey::drawn_from(random);
}

}  // namespace perflab::mastermind
