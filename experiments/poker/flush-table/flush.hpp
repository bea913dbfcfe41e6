#pragma once

#include "../unroll/rate.hpp"

namespace perflab::poker {

inline Spread find_flush_by_table(const Counters& counters) {
  // The index has a bit for each suit but the first. At most one of them is set.
  static constexpr std::array<std::uint8_t, 8> suit_by_index{0, 1, 2, 0, 3, 0, 0, 0};
  const auto bit_of = [&](int suit) { return counters.suit_sizes[suit] >= 5 ? 1U : 0U; };

  const int suit = suit_by_index[bit_of(1) | (bit_of(2) << 1) | (bit_of(3) << 2)];
  return counters.of_suit[suit] * bit_of(suit);
}

}  // namespace perflab::poker
