#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "mastermind/exact/search/candidates.hpp"
#include "mastermind/exact/symmetry/symmetry.hpp"
#include "mastermind/kernels/rank_arrangements.hpp"

namespace perflab::mastermind {

// Ranks the guesses for a set, but scores only the multisets whose floor is below the limit.
class MultisetRanking {
 public:
  // With `finds_gains`, a guess is also left out if the ceilings of its parts lift it to the limit.
  MultisetRanking(const MultisetIndex& index, bool finds_gains);

  // Starts the candidates, without the guesses that the filter does not allow.
  void line_up(std::span<const CodeIndex> secrets, const RankingRule& rule,
               const ColorFilter& filter, const Candidates::LineUp& order, Candidates& candidates);

  std::uint64_t scores() const { return scores_; }

 private:
  void open(std::span<const CodeIndex> secrets, const RankingRule& rule, int limit);
  void add_multiset(MultisetId multiset, Candidates& candidates);
  void add_block(const BlockCounts& block, Candidates& candidates);
  std::span<const int> largest_classes(const BlockCounts& block);
  void sort_into_classes(BlockCounts& block);

  const MultisetIndex& index_;
  bool finds_gains_;

  // Of the set in hand.
  std::size_t secrets_ = 0;
  RankingRule rule_;
  int limit_ = 0;
  int least_left_out_ = 0;
  Grouper grouper_;
  SlicedSet slices_;
  std::vector<std::uint16_t> floors_;

  std::vector<std::uint16_t> classes_;
  std::array<int, max_pegs> largest_classes_{};
  AlignedBytes counts_;
  std::size_t room_for_groups_ = 0;
  std::uint64_t scores_ = 0;
};

}  // namespace perflab::mastermind
