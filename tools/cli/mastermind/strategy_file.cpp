#include "cli/mastermind/strategy_file.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/error.hpp"
#include "common/files.hpp"

namespace perflab::cli {
namespace {

mastermind::GameHints hints_from(const RuleArguments& flags) {
  // A game of one peg takes any number of colours, so this checks only those.
  const NamedRules game = resolve({.pegs = 1, .colors = flags.colors, .alphabet = flags.alphabet});

  mastermind::GameHints hints{
      .colors = flags.colors, .repeats = !flags.no_repeats, .leading_zero = !flags.no_leading_zero};
  if (flags.alphabet) {
    hints.alphabet = game.alphabet;
  }
  return hints;
}

StrategyFile read_file(const std::filesystem::path& path, const mastermind::GameHints& hints) {
  std::string text = read_text_file(path, mastermind::max_strategy_bytes);

  try {
    const mastermind::StrategyFormat format = mastermind::format_of_content(text);
    mastermind::Reading reading = mastermind::read_strategy(text, hints);
    return {.text = std::move(text),
            .hints = hints,
            .format = format,
            .stored = std::move(reading.stored),
            .warnings = reading.warnings};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", quote_path(path), error.what()));
  }
}

}  // namespace

StrategyFile load_strategy(const std::filesystem::path& path, const RuleArguments& flags) {
  StrategyFile file = read_file(path, hints_from(flags));
  mastermind::Rules& rules = file.stored.strategy.rules;

  const NamedRules asked = resolve(flags, rules);
  if (asked.rules.pegs != rules.pegs || asked.rules.colors != rules.colors) {
    throw InputError(fmt::format("{} is for the game {}, not {}; drop the size from the flags",
                                 quote_path(path), size_name(rules), size_name(asked.rules)));
  }

  rules = asked.rules;
  if (flags.alphabet) {
    file.stored.alphabet = asked.alphabet;
  }
  return file;
}

void check_destination(const std::filesystem::path& path) {
  mastermind::format_of_name(path);
  check_writable(path);
}

void save_strategy(const std::filesystem::path& path, const mastermind::Strategy& strategy,
                   const mastermind::Alphabet& alphabet) {
  write_file(path, write_strategy(strategy, alphabet, mastermind::format_of_name(path)));
}

}  // namespace perflab::cli
