// Forecasts about a set. They only steer the search, so an error costs time and nothing else.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "mastermind/exact/bounds/cost.hpp"

namespace perflab::mastermind {

// The logarithm to base 2, in 256ths. Whole numbers keep the work the same on every machine.
constexpr int rough_log2(std::uint32_t value) {
  const int whole = 31 - std::countl_zero(value);
  const int fraction = static_cast<int>((value << 8) >> whole) - 256;

  // A parabola lifts the straight line between two powers onto the curve.
  return (256 * whole) + fraction + (fraction * (256 - fraction) / 745);
}

// How far the cost of a part is likely to lie above a lower bound, in 256ths of a guess.
//
// A good strategy acts like a tree with two thirds as many branches as the most parts, so a
// secret takes one guess more than the logarithm of the size, to that base.
constexpr std::int64_t likely_gap(int size, int most_parts, Cost lower_bound) {
  const int branch_bits = std::max(128, rough_log2(2 * most_parts) - rough_log2(3));
  const std::int64_t guesses = 256 + (256 * rough_log2(size) / branch_bits);
  return std::max<std::int64_t>(128, (size * guesses) - (std::int64_t{256} * lower_bound));
}

// The work of searching a set, against that of other sets.
constexpr double likely_work(std::size_t size) {
  const auto secrets = static_cast<double>(size);
  return secrets * secrets * secrets;
}

}  // namespace perflab::mastermind
