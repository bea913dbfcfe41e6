#pragma once

#include <cstddef>
#include <optional>

#include "mastermind/alphabet.hpp"
#include "mastermind/strategy.hpp"

namespace perflab::mastermind {

// Room for the JSON of the largest game that a heuristic plays.
inline constexpr std::size_t max_strategy_bytes = std::size_t{2} << 30;
inline constexpr int max_strategy_depth = 100;

// A strategy, and the names that its file gives to the colours.
struct StoredStrategy {
  Strategy strategy;
  Alphabet alphabet;
};

// What the reader knows of the game. Knuth's notation and braces do not state their rules, so
// whatever is not given here is worked out from the file.
struct GameHints {
  std::optional<int> colors{};
  std::optional<Alphabet> alphabet{};

  // Knuth's notation gives a number of secrets. A game with these rules is tried first.
  bool repeats = true;
  bool leading_zero = true;
};

}  // namespace perflab::mastermind
