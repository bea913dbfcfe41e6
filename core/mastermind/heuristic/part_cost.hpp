// A heuristic as a cost for each part. A guess's rank is the sum of its parts' costs, or for
// Knuth's the largest of them, and lower is better:
//
//   knuth           size - 1
//   most_parts      size - 1                the sum is the secrets less the parts
//   expected_size   size * (size - 1) / 2   the sizes' sum is fixed, so this orders as size * size
//   entropy         size * log(size)
//
// Each cost is convex, and is 0 for a part of none or one. So no rank is below 0, and the winning
// part needs no care.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "mastermind/heuristic/problem.hpp"

namespace perflab::mastermind {

using GuessRank = std::uint64_t;

inline constexpr GuessRank worst_rank = std::numeric_limits<GuessRank>::max();

// The members stand in the order of the tie-break, so the lowest is the heuristic's choice.
struct RankedGuess {
  GuessRank rank = worst_rank;
  bool is_outsider = true;  // It is not a possible secret.
  Code guess{};

  constexpr auto operator<=>(const RankedGuess&) const = default;
};

// The highest rank with which a guess beats `best`, given how it would fare in a tie.
constexpr GuessRank rank_to_beat(const RankedGuess& best, bool is_outsider, Code guess) {
  const bool wins_tie = RankedGuess{best.rank, is_outsider, guess} < best;
  return wins_tie || best.rank == 0 ? best.rank : best.rank - 1;
}

// log2(number) with 32 binary places, as the sum of the rounded logarithms of its prime factors.
// So equal products have exactly equal sums, which floating point does not promise.
std::uint64_t fixed_log2(std::uint32_t number);

class PartCost {
 public:
  // Parts of up to `secrets` will be asked for.
  PartCost(Heuristic heuristic, std::size_t secrets);

  GuessRank operator()(std::uint32_t size) const {
    return size < costs_.size() ? costs_[size] : work_out(size);
  }

  bool takes_largest() const { return heuristic_ == Heuristic::knuth; }

  GuessRank combine(GuessRank rank, GuessRank cost) const {
    return takes_largest() ? std::max(rank, cost) : rank + cost;
  }

  GuessRank rank(std::span<const std::uint32_t> sizes) const;

  // The least that `size` secrets can cost in `parts` parts. By convexity, that is an even split.
  GuessRank even_split(std::uint32_t size, std::uint32_t parts) const;

 private:
  GuessRank work_out(std::uint32_t size) const;

  Heuristic heuristic_;
  std::vector<GuessRank> costs_;
};

}  // namespace perflab::mastermind
