// How hard a search tries, and what it has found when it ends.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/run_control.hpp"
#include "mastermind/exact/problem.hpp"

namespace perflab::mastermind {

// The rules that a run can do without, to confirm a result by another way.
enum class PruningRule : std::uint8_t { canonical_keys, shortlist, multisets };

constexpr std::string_view name_of(PruningRule rule) {
  constexpr std::array<std::string_view, 3> names = {"canonical-keys", "shortlist", "multisets"};
  return names[static_cast<std::size_t>(rule)];
}

struct Effort {
  // Try only this many of the most promising guesses at each node. That proves nothing.
  std::optional<int> width{};

  // The most bytes for the whole process, if it does little else.
  std::optional<std::size_t> memory{};

  // Neither changes the answer.
  std::uint64_t key_seed = 0;
  std::optional<PruningRule> without{};
};

// The slots of a configuration that decide what a run sets up.
struct Habits {
  bool lean_small_games = false;
  bool judges_multisets = false;
  bool drops_table = false;  // Where it judges multisets.
};

struct Finding {
  std::optional<Strategy> strategy;  // The best that was found.
  int value = 0;                     // Its value of the objective.
  int lower_bound = 0;               // No strategy has a lower one. Huge if none fits.

  // The bounds meet or, without a strategy, none fits `max_depth`.
  bool proved = false;

  // Its RunControl has cut the search short.
  bool stopped = false;

  bool resumed = false;           // From the checkpoint.
  bool checkpoint_saved = false;  // At the end.
  int threads = 1;
  Counters counters;  // They repeat exactly on one thread.
};

}  // namespace perflab::mastermind
