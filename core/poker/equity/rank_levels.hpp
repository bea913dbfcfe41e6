#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "poker/rank.hpp"

namespace perflab::poker {

// The ranks that occur on one board, numbered from the lowest. They are few.
class RankNumbers {
 public:
  // Returns how many there are.
  std::size_t assign(std::span<const Rank> ranks) {
    std::array<std::uint64_t, (best_rank / 64) + 1> occurring{};
    for (const Rank rank : ranks) {
      occurring[rank / 64] |= std::uint64_t{1} << (rank % 64);
    }

    std::uint16_t count = 0;
    for (std::size_t word = 0; word < occurring.size(); ++word) {
      for (std::uint64_t bits = occurring[word]; bits != 0; bits &= bits - 1) {
        numbers_[(64 * word) + std::countr_zero(bits)] = count++;
      }
    }
    return count;
  }

  std::size_t operator[](Rank rank) const { return numbers_[rank]; }

 private:
  std::array<std::uint16_t, best_rank + 1> numbers_{};
};

// Hands in *levels* of equal rank, from the lowest. Those without a rank are in none.
class RankLevels {
 public:
  void sort(std::span<const Rank> ranks) {
    ends_.assign(numbers_.assign(ranks), 0);
    for (const Rank rank : ranks) {
      ends_[numbers_[rank]] += rank != no_rank ? 1 : 0;
    }
    std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), std::size_t{0});

    hands_.resize(ranks.size());
    for (std::size_t hand = 0; hand < ranks.size(); ++hand) {
      if (ranks[hand] != no_rank) {
        hands_[ends_[numbers_[ranks[hand]]]++] = static_cast<std::uint16_t>(hand);
      }
    }
  }

  std::size_t size() const { return ends_.size(); }

  // The places of the level's hands among the ranks.
  std::span<const std::uint16_t> operator[](std::size_t level) const {
    return std::span(hands_).first(ends_[level]).subspan(level == 0 ? 0 : ends_[level - 1]);
  }

 private:
  RankNumbers numbers_;
  std::vector<std::size_t> ends_;
  std::vector<std::uint16_t> hands_;
};

}  // namespace perflab::poker
