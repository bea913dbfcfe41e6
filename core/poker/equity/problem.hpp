// What a caller asks about equity, and what comes back.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/error.hpp"
#include "common/run_control.hpp"
#include "poker/range.hpp"

namespace perflab::poker {

// A hand of Texas hold'em that is played to the showdown.
struct Problem {
  // One for each of 2 to 9 players.
  std::vector<Range> ranges;

  // Up to five cards.
  CardSet board = {};

  // Cards that are out of play.
  CardSet dead = {};
};

// An exact job whose counts might not fit 64 bits. It can still be sampled.
class TooManyShowdowns : public InputError {
 public:
  using InputError::InputError;
};

// A job that is forecast to take this long deserves a word of warning.
inline constexpr Seconds long_job{300};

struct Effort {
  // How many deals to draw. Without it, every deal counts.
  std::optional<std::uint64_t> samples = {};
  std::uint64_t seed = 1;
};

struct PlayerEquity {
  // The pairs of hole cards that the known cards leave in the range.
  std::size_t combos = 0;

  // Showdowns won alone, and shared. Weights play no part in these counts.
  std::uint64_t wins = 0;
  std::uint64_t ties = 0;

  // The chances of those, and the expected share of the pot. All follow the weights.
  double win_chance = 0;
  double tie_chance = 0;
  double equity = 0;

  // The 95% interval of a sampled equity. For an exact one, both are the equity.
  double low = 0;
  double high = 0;
};

// Work that repeats exactly.
struct WorkCounters {
  std::uint64_t hands_ranked = 0;

  // Showdowns that were played one by one, and counts of the last player's hands.
  std::uint64_t showdowns = 0;
  std::uint64_t counts = 0;
};

struct Equity {
  // The showdowns: each deal of hole cards times each way to complete the board, or the samples.
  std::uint64_t total = 0;
  bool exact = false;

  // A stopped job has the samples so far. Half of an exact job says nothing about the rest, so a
  // quick sample stands in for it.
  bool stopped = false;

  std::vector<PlayerEquity> players;
  WorkCounters counters;
};

}  // namespace perflab::poker
