// One run of the exact search or of a heuristic, with its progress on the terminal.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "cli/mastermind/arguments.hpp"
#include "mastermind/exact/effort.hpp"

namespace perflab::cli {

// What `solve` is asked for.
struct Goal {
  NamedRules game;
  std::optional<mastermind::Heuristic> heuristic;  // None for the exact search.
  mastermind::Objective objective;
  std::optional<int> max_depth;
  mastermind::Effort effort;
  RunControl control;

  std::uint64_t value_of(const mastermind::Summary& summary) const {
    return objective == mastermind::Objective::total ? summary.total() : summary.max_depth();
  }
};

// What the options of `solve` allow. Both throw InputError if they do not go together.
mastermind::Effort effort_of(const SolveArguments& arguments);
RunControl control_of(const SolveArguments& arguments, bool tries_each_opening);

// The values of --without.
std::vector<std::string> pruning_rule_names();

struct Attempt {
  mastermind::Strategy strategy;
  mastermind::Summary summary;  // Empty if the exact search has found no strategy.
  bool fits_depth = false;
  nlohmann::ordered_json counters;

  // As in mastermind::Finding.
  std::uint64_t lower_bound = 0;
  bool proved = false;
  bool stopped = false;
  bool resumed = false;
  bool checkpoint_saved = false;
  int threads = 1;
};

// `work` names it in the progress line, as in "the games".
Attempt attempt(const Goal& goal, std::optional<mastermind::Code> first, const std::string& work);

}  // namespace perflab::cli
