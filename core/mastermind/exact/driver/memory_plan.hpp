#pragma once

#include <cstddef>
#include <optional>

#include "mastermind/exact/memo/memo.hpp"

namespace perflab::mastermind {

// Shares out a cap on memory. Whatever has to go costs time, and never the answer.
struct MemoryPlan {
  // Only a thread's first frames, nearest the root, have sets large enough for a shortlist.
  static constexpr std::size_t shortlists_per_thread = 6;

  int threads = 1;
  bool has_multisets = false;
  bool has_whole_rows = true;
  std::size_t shortlist_bytes = std::size_t{32} << 20;
  std::size_t memo_entries = Memo::default_max_entries;
};

// The smallest cap with which the game can be searched.
std::size_t least_memory(const Rules& rules);

// As much of what is wanted as fits. Throws InputError for a cap below that.
MemoryPlan plan_memory(const Rules& rules, std::optional<std::size_t> cap,
                       const MemoryPlan& wanted);

}  // namespace perflab::mastermind
