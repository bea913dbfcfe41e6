// Kernels that judge every guess by the partition that it makes of a set of secrets.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "mastermind/reply.hpp"

namespace perflab::mastermind {

// One row for each secret, and one column for each guess. Rows come from a ByteMatrix, so a
// vector load may run past their end.
struct ScoreRows {
  std::span<const Score* const> rows;
  std::size_t columns = 0;
  int pegs = 0;
};

struct RankingRule {
  // Each secret by which a part passes a threshold adds one to the guess's excess.
  std::array<std::uint16_t, 3> thresholds{};

  // A guess with a larger part is ruled out.
  std::uint16_t largest_part = 0;
};

// What a guess's parts are worth, the winning part left out. Lower is better in both.
struct Rank {
  static constexpr std::uint16_t ruled_out = 0xFFFF;

  std::uint16_t excess = 0;  // See RankingRule. It saturates just below `ruled_out`.
  std::uint16_t spread = 0;  // The sum of (size * spread_scale)^2 / 65536 over the parts.

  bool operator==(const Rank&) const = default;
};

// Stretches the size of the whole set to 16 bits, so that the spread uses all of its own.
constexpr std::uint16_t spread_scale(std::size_t secrets) {
  return static_cast<std::uint16_t>(std::max<std::size_t>(1, 0xFFFF / secrets));
}

// The most parts that any guess makes, a winning part counted twice. The scan ends once it
// finds `enough`, and never returns more.
int most_parts(const ScoreRows& scores, int enough);

// Ranks each column. No part has over 65,535 rows, and `ranks` has an entry for each column.
void rank_guesses(const ScoreRows& scores, const RankingRule& rule, std::span<Rank> ranks);

// The same two jobs, one guess at a time.
namespace plain {
int most_parts(const ScoreRows& scores, int enough);
void rank_guesses(const ScoreRows& scores, const RankingRule& rule, std::span<Rank> ranks);

// The rank of one guess, from the sizes of its parts.
Rank rank_parts(std::span<const std::uint16_t> sizes, const RankingRule& rule, unsigned scale);
}  // namespace plain

// The `ranking` slot.
struct Ranking {
  decltype(&plain::most_parts) count;
  decltype(&plain::rank_guesses) rank;
};

inline constexpr Ranking scalar_ranking{.count = plain::most_parts, .rank = plain::rank_guesses};
inline constexpr Ranking vector_ranking{.count = most_parts, .rank = rank_guesses};

}  // namespace perflab::mastermind
