// Kernels that rank a block of one multiset's arrangements, one in each lane. The hits are the
// multiset's, so only the blacks are counted, and for each group of secrets apart.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "mastermind/kernels/ranking.hpp"
#include "mastermind/sliced_set.hpp"

namespace perflab::mastermind {

struct BlockCounts {
  static constexpr std::size_t width = 64;

  static constexpr std::size_t bytes_for(std::size_t groups, int pegs) {
    return groups * (pegs + 1) * width;
  }

  const MultisetIndex& index;
  const SlicedSet& set;
  MultisetId multiset = 0;

  // The set's groups, by their hits against the multiset.
  std::array<std::span<const std::uint16_t>, max_pegs + 1> classes{};

  // The block's arrangements.
  std::size_t first = 0;
  std::size_t count = 0;

  std::uint8_t* bytes = nullptr;

  // For each arrangement, the secrets of a group that give this many blacks.
  std::uint8_t* row(std::size_t group, int black, int pegs) const {
    return bytes + bytes_for(group, pegs) + (black * width);
  }
};

// Fills the block's rows.
void count_blacks(const BlockCounts& block);

// Ranks each arrangement, with the excess that Candidates counts: one more if it cannot win.
// `scale` is that of the spread. Returns the least excess.
int rank_block(const BlockCounts& block, const RankingRule& rule, std::uint16_t scale,
               std::span<Rank, BlockCounts::width> ranks);

// In a class, the parts with more blacks than these are too small to gain much.
constexpr int gaining_parts(int hits) { return std::min(hits + 1, 3); }

// Adds how far each arrangement's excess rises, up to 255, if the first parts of one class are
// bounded by their own highest ceilings instead of the `most_parts` of the whole set. The class
// is not that in which every peg hits.
void add_gains(const BlockCounts& block, int hits, int most_parts,
               std::span<std::uint8_t, BlockCounts::width> gains);

// The highest ceiling of a multiset that is no secret's: it has no class in which every peg hits.
constexpr int outsider_ceiling(int pegs) { return pegs * (pegs + 1) / 2; }

namespace plain {
void count_blacks(const BlockCounts& block);
int rank_block(const BlockCounts& block, const RankingRule& rule, std::uint16_t scale,
               std::span<Rank, BlockCounts::width> ranks);
void add_gains(const BlockCounts& block, int hits, int most_parts,
               std::span<std::uint8_t, BlockCounts::width> gains);
}  // namespace plain

}  // namespace perflab::mastermind
