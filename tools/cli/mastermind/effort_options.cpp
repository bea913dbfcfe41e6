#include "cli/mastermind/attempt.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <memory>
#include <utility>

#include "cli/common/paths.hpp"
#include "cli/common/terminal_run.hpp"
#include "common/error.hpp"
#include "common/quantities.hpp"

namespace perflab::cli {
namespace {

using mastermind::PruningRule;

constexpr std::array pruning_rules{PruningRule::canonical_keys, PruningRule::shortlist,
                                   PruningRule::multisets};

void refuse_for_heuristics(const EffortArguments& given) {
  const std::array<std::pair<bool, const char*>, 6> options{{
      {given.width.has_value(), "--width"},
      {given.time_limit.has_value(), "--time-limit"},
      {given.memory.has_value(), "--memory"},
      {given.checkpoint.has_value(), "--checkpoint"},
      {given.key_seed.has_value(), "--key-seed"},
      {given.without.has_value(), "--without"},
  }};

  for (const auto& [is_given, name] : options) {
    if (is_given) {
      throw InputError(
          fmt::format("{} is for the exact search; leave it out, or use --strategy optimal", name));
    }
  }
}

}  // namespace

RunControl control_of(const SolveArguments& arguments, bool tries_each_opening) {
  const EffortArguments& given = arguments.effort;
  RunControl control =
      control_from_flags(arguments.rules.threads, given.time_limit, given.checkpoint);

  if (control.checkpoint && tries_each_opening) {
    throw InputError("a checkpoint holds one search, and --first best makes many; name one guess");
  }
  if (given.checkpoint && arguments.out && is_same_file(*arguments.out, *given.checkpoint)) {
    throw InputError("--out would overwrite the checkpoint; give them different names");
  }
  return control;
}

mastermind::Effort effort_of(const SolveArguments& arguments) {
  const EffortArguments& given = arguments.effort;
  if (heuristic_named(arguments.strategy)) {
    refuse_for_heuristics(given);
  }

  mastermind::Effort effort{.width = given.width,
                            .key_seed = static_cast<std::uint64_t>(given.key_seed.value_or(0))};
  if (given.memory) {
    effort.memory = parse_bytes(*given.memory, "--memory");
  }
  for (const PruningRule rule : pruning_rules) {
    if (given.without == name_of(rule)) {
      effort.without = rule;
    }
  }
  return effort;
}

std::vector<std::string> pruning_rule_names() {
  std::vector<std::string> names;
  names.reserve(pruning_rules.size());
  for (const PruningRule rule : pruning_rules) {
    names.emplace_back(name_of(rule));
  }
  return names;
}

}  // namespace perflab::cli
