// What the exact search is asked, and what it answers.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "mastermind/history.hpp"

namespace perflab::mastermind {

// As many as a CodeIndex can number. A part is smaller, so its size fits 16 bits too.
inline constexpr std::uint64_t max_exact_codes = 65536;

enum class Objective : std::uint8_t {
  total,  // The fewest guesses summed over all secrets, which is the best average.
  depth,  // The fewest guesses for the hardest secret.
};

// Work done. The counts repeat exactly, on every instruction set.
struct Counters {
  std::uint64_t nodes = 0;      // Sets of secrets whose guesses were searched.
  std::uint64_t guesses = 0;    // Guesses whose parts were examined.
  std::uint64_t bounds = 0;     // Scans of all guesses for the most parts.
  std::uint64_t memo_hits = 0;  // Sets found in the memo.
  std::uint64_t scores = 0;     // Pairs of codes scored.

  Counters& operator+=(const Counters& other);
  bool operator==(const Counters&) const = default;
};

struct Problem {
  Rules rules{};
  Objective objective = Objective::total;
  std::optional<int> max_depth{};  // No secret may take more guesses.
  std::optional<Code> first{};     // The guess to make next.

  // Turns already played. The strategy then covers the secrets that they leave, and its
  // guesses are counted from there.
  std::vector<Turn> history{};

  // Unless `first` gives it, the next guess must be a possible secret. Later ones need not be.
  bool first_can_win = false;
};

struct Solution {
  std::optional<Strategy> strategy;  // None if no strategy fits `max_depth`.
  int optimum = 0;                   // The proved value of the objective.
  Counters counters;
};

// Throws InputError if the problem is malformed or too large.
void validate(const Problem& problem);

}  // namespace perflab::mastermind
