// The hole cards that a player may hold, and how likely each pair is.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "poker/cards.hpp"

namespace perflab::poker {

// In billionths, so that sums of weights are exact.
using Weight = std::uint32_t;
inline constexpr Weight full_weight = 1'000'000'000;

constexpr double as_share(std::uint64_t weight) {
  return static_cast<double>(weight) / full_weight;
}

struct Range {
  // How messages name it.
  std::string text;

  // For pairs of cards. A pair with no weight is left out.
  std::map<CardSet, Weight> weights;
};

// Reads terms such as "QQ+, AKs, 76s-54s, AhKh:0.5" or "random", as docs/poker.md lists them. Where
// terms overlap, the last one's weight stands. Throws InputError, which names the term, for one
// that is not understood, and for a range with nothing in it.
Range parse_range(std::string_view text);

}  // namespace perflab::poker
