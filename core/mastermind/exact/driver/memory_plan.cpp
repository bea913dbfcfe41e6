#include "mastermind/exact/driver/memory_plan.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <bit>

#include "common/error.hpp"

namespace perflab::mastermind {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

// The program itself, the lists of codes, and a few whole strategies.
std::size_t fixed_bytes(const Rules& rules) { return (8 * mebibyte) + (400 * code_count(rules)); }

// A thread's frames, its block of scores, and the rearrangements of many pegs. A search by
// multisets has no such block, and their hits take less.
std::size_t thread_bytes(const Rules& rules) {
  const std::size_t symmetry_bytes = rules.pegs >= 7 ? 3 * mebibyte : 0;
  return (3 * mebibyte / 2) + symmetry_bytes + (900 * code_count(rules));
}

std::size_t table_bytes(const Rules& rules) {
  return code_count(rules) * (code_count(rules) + (2 * cache_line));
}

std::size_t installed_memory() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

}  // namespace

std::size_t least_memory(const Rules& rules) {
  return round_up(fixed_bytes(rules) + thread_bytes(rules) + (mebibyte / 4), mebibyte);
}

MemoryPlan plan_memory(const Rules& rules, std::optional<std::size_t> cap,
                       const MemoryPlan& wanted) {
  MemoryPlan plan = wanted;
  if (!cap) {
    plan.has_whole_rows = wanted.has_whole_rows && table_bytes(rules) <= installed_memory() / 2;
    return plan;
  }
  if (*cap < least_memory(rules)) {
    throw InputError(fmt::format("the exact search of {} needs {} MiB of memory; allow that much",
                                 size_name(rules), least_memory(rules) / mebibyte));
  }

  // Further threads, and then the table of scores, may each take most of what is left.
  std::size_t left = *cap - fixed_bytes(rules) - thread_bytes(rules);
  const std::size_t more_threads =
      std::min<std::size_t>(wanted.threads - 1, left / 2 / thread_bytes(rules));
  plan.threads = 1 + static_cast<int>(more_threads);
  left -= more_threads * thread_bytes(rules);

  const std::size_t whole_rows = (2 * mebibyte) + table_bytes(rules);
  plan.has_whole_rows = wanted.has_whole_rows && whole_rows <= left / 4 * 3;
  left -= plan.has_whole_rows ? whole_rows : 0;

  // The shortlists and the memo share the rest. Both grow by doubling, and the allocator may
  // keep what they have outgrown, or round them up to whole huge pages.
  const std::size_t half = left / 2;
  const std::size_t shortlists = MemoryPlan::shortlists_per_thread * plan.threads;
  plan.shortlist_bytes = std::min(plan.shortlist_bytes, std::bit_floor(half / 3 / shortlists));
  plan.memo_entries = std::min(plan.memo_entries, std::bit_floor(half / 2 / sizeof(MemoEntry)));
  return plan;
}

}  // namespace perflab::mastermind
