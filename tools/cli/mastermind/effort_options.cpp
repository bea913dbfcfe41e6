#include "cli/mastermind/effort_options.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <memory>
#include <utility>

#include "cli/common/paths.hpp"
#include "cli/common/quantities.hpp"
#include "cli/common/terminal.hpp"
#include "common/error.hpp"

namespace perflab::cli {
namespace {

using mastermind::PruningRule;

constexpr std::array pruning_rules{PruningRule::canonical_keys, PruningRule::shortlist};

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

mastermind::CheckpointPlan checkpoint_plan(const std::string& path, const SolveArguments& arguments,
                                           bool tries_each_opening) {
  if (path.empty()) {
    throw InputError("--checkpoint needs the name of a file");
  }
  if (tries_each_opening) {
    throw InputError("a checkpoint holds one search, and --first best makes many; name one guess");
  }
  if (arguments.out && is_same_file(*arguments.out, path)) {
    throw InputError("--out would overwrite the checkpoint; give them different names");
  }

  // A full disk fails again and again, and is mentioned once.
  const auto warn = [last = std::make_shared<std::string>()](const std::string& cause) {
    if (std::exchange(*last, cause) != cause) {
      show_warning(fmt::format(
          "mastermind: {}. Any earlier checkpoint stays whole, and the search goes on.", cause));
    }
  };
  return {.path = path, .on_failure = warn};
}

}  // namespace

mastermind::Effort effort_of(const SolveArguments& arguments, bool tries_each_opening) {
  const EffortArguments& given = arguments.effort;
  if (heuristic_named(arguments.strategy)) {
    refuse_for_heuristics(given);
  }

  mastermind::Effort effort{.threads = arguments.rules.threads,
                            .width = given.width,
                            .key_seed = static_cast<std::uint64_t>(given.key_seed.value_or(0))};
  if (given.memory) {
    effort.memory = parse_bytes(*given.memory, "--memory");
  }
  if (given.time_limit) {
    effort.time_limit = mastermind::Seconds(parse_seconds(*given.time_limit, "--time-limit"));
  }
  if (given.checkpoint) {
    effort.checkpoint = checkpoint_plan(*given.checkpoint, arguments, tries_each_opening);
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
