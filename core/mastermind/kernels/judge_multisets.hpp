// Kernels that judge every multiset of a game at once, by the classes that it makes of a set.
//
// The secrets with the same number of hits are a *class*. All arrangements of a multiset make the
// same classes, and differ only in how their blacks split each class into parts.
#pragma once

#include <cstdint>
#include <span>

#include "mastermind/kernels/ranking.hpp"
#include "mastermind/multiset_index.hpp"

namespace perflab::mastermind {

// The most parts of a class, the winning part left out.
constexpr int replies_with_hits(int hits, int pegs) { return hits < pegs ? hits + 1 : pegs - 1; }

// Writes each multiset's *ceiling*: no arrangement makes more parts, a winning part counted twice.
// Returns the highest. `ceilings` has the index's padded size, and the padding gets at most 1.
int find_ceilings(const MultisetIndex& index, std::span<const Group> set,
                  std::span<std::uint8_t> ceilings);

// Writes each multiset's *floor*: no arrangement has less excess, as Candidates counts it. It is
// Rank::ruled_out if the rule allows no arrangement. `floors` has the index's padded size.
void find_floors(const MultisetIndex& index, std::span<const Group> set, const RankingRule& rule,
                 std::span<std::uint16_t> floors);

namespace plain {
int find_ceilings(const MultisetIndex& index, std::span<const Group> set,
                  std::span<std::uint8_t> ceilings);
void find_floors(const MultisetIndex& index, std::span<const Group> set, const RankingRule& rule,
                 std::span<std::uint16_t> floors);
}  // namespace plain

}  // namespace perflab::mastermind
