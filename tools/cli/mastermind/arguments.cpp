#include "cli/mastermind/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/error.hpp"
#include "mastermind/turn_text.hpp"

namespace perflab::cli {

using mastermind::Alphabet;
using mastermind::Heuristic;

NamedRules resolve(const RuleArguments& arguments, mastermind::Rules defaults) {
  std::optional<Alphabet> alphabet;
  if (arguments.alphabet) {
    alphabet.emplace(*arguments.alphabet);
    defaults.colors = alphabet->colors();
  }

  const mastermind::Rules rules{
      .pegs = arguments.pegs.value_or(defaults.pegs),
      .colors = arguments.colors.value_or(defaults.colors),
      .repeats = defaults.repeats && !arguments.no_repeats,
      .consistent = defaults.consistent || arguments.consistent,
      .leading_zero = defaults.leading_zero && !arguments.no_leading_zero};
  validate(rules);

  if (alphabet && alphabet->colors() != rules.colors) {
    throw InputError(fmt::format("--alphabet names {} colours, but --colors is {}; drop one",
                                 alphabet->colors(), rules.colors));
  }
  return {.rules = rules, .alphabet = alphabet.value_or(Alphabet::standard(rules.colors))};
}

mastermind::Rules rules_fitting(std::string_view code) {
  const std::size_t length = mastermind::bare_code(code).size();
  return {.pegs = static_cast<int>(std::clamp<std::size_t>(length, 1, 1000))};
}

std::vector<std::string> strategy_names() {
  std::vector<std::string> names{"optimal"};
  for (const Heuristic heuristic : mastermind::every_heuristic) {
    names.emplace_back(name_of(heuristic));
  }
  return names;
}

std::optional<Heuristic> heuristic_named(std::string_view name) {
  for (const Heuristic heuristic : mastermind::every_heuristic) {
    if (name == name_of(heuristic)) {
      return heuristic;
    }
  }
  return std::nullopt;
}

}  // namespace perflab::cli
