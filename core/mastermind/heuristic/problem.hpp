// What a one-step heuristic is asked, and what it answers.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "mastermind/strategy.hpp"
#include "mastermind/summary.hpp"

namespace perflab::mastermind {

// 8^8. Memory grows in proportion to the codes, and time nearly with their square.
inline constexpr std::uint64_t max_heuristic_codes = std::uint64_t{1} << 24;

// How a guess is ranked, by the parts that it makes of the possible secrets. The best rank wins,
// then a possible secret, and then the lowest code.
enum class Heuristic : std::uint8_t {
  knuth,          // The smallest largest part.
  most_parts,     // The most parts.
  expected_size,  // The smallest sum of size * size.
  entropy,        // The smallest sum of size * log(size).
  simple,         // All guesses tie, so the lowest possible secret wins.
};

inline constexpr std::array every_heuristic{Heuristic::knuth, Heuristic::most_parts,
                                            Heuristic::expected_size, Heuristic::entropy,
                                            Heuristic::simple};

// As in "most-parts".
std::string_view name_of(Heuristic heuristic);

struct HeuristicProblem {
  Rules rules{};
  Heuristic heuristic = Heuristic::knuth;
  std::optional<Code> first{};  // The guess to make next.

  // Turns already played. The strategy then covers the secrets that they leave, and its
  // guesses are counted from there.
  std::vector<Turn> history{};
};

// Work done. On one thread the counts repeat exactly, on every instruction set.
struct HeuristicCounters {
  std::uint64_t nodes = 0;      // Sets of secrets whose guesses were scanned.
  std::uint64_t multisets = 0;  // Multisets of colours whose arrangements were ranked.
  std::uint64_t scores = 0;     // Pairs of a secret and a guess that were given to a kernel.

  void operator+=(const HeuristicCounters& more) {
    nodes += more.nodes;
    multisets += more.multisets;
    scores += more.scores;
  }
};

struct HeuristicSolution {
  Strategy strategy;
  Summary summary;
  HeuristicCounters counters;
};

// Throws InputError if the rules describe no game, or one that is too large.
void validate_for_heuristics(const Rules& rules);

}  // namespace perflab::mastermind
