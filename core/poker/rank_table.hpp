// Ranks one hand through a perfect hash.
//
// Without a flush, only the number of copies of each face matters. Those numbers are the digits of
// a key in base 5, which is the sum of one look-up for each suit. Seven cards with a flush hold no
// full house and no quads, so there the flush's own faces decide.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "poker/rank.hpp"

namespace perflab::poker {

class RankTable {
 public:
  // The first call builds the table, on any thread.
  static const RankTable& get();

  // The hand must have 5 to 7 cards.
  Rank rank(CardSet hand) const {
    const std::uint32_t key = key_of(hand);
    if ((key & flush_bit) != 0) [[unlikely]] {
      return std::max({flush_ranks_[hand.faces(0)], flush_ranks_[hand.faces(1)],
                       flush_ranks_[hand.faces(2)], flush_ranks_[hand.faces(3)]});
    }
    return ranks_[home_of(key) ^ displacements_[bucket_of(key)]];
  }

 private:
  struct Entry;

  // Thirteen digits in base 5 leave this bit free.
  static constexpr std::uint32_t flush_bit = 1U << 31;
  static constexpr int bucket_bits = 14;
  static constexpr int slot_bits = 17;

  RankTable();
  bool try_to_place(std::span<const Entry> entries);
  bool try_to_place_bucket(std::span<const Entry> bucket);

  std::uint32_t key_of(CardSet hand) const {
    return suit_keys_[hand.faces(0)] + suit_keys_[hand.faces(1)] + suit_keys_[hand.faces(2)] +
           suit_keys_[hand.faces(3)];
  }

  // The keys of a bucket move away from their home slots together, to where all of them fit.
  std::size_t bucket_of(std::uint32_t key) const {
    return (key * multiplier_) >> (64 - bucket_bits);
  }
  std::size_t home_of(std::uint32_t key) const {
    return ((key * multiplier_) >> (64 - bucket_bits - slot_bits)) % (1U << slot_bits);
  }

  std::uint64_t multiplier_ = 0;
  std::array<std::uint32_t, all_faces + 1> suit_keys_{};
  std::array<Rank, all_faces + 1> flush_ranks_{};
  std::array<std::uint16_t, 1U << bucket_bits> displacements_{};
  std::array<Rank, 1U << slot_bits> ranks_{};
};

}  // namespace perflab::poker
