// Knuth's choice among the arrangements of one multiset, for a set whose sizes fit a byte.
#pragma once

#include <cstddef>
#include <cstdint>

#include "mastermind/kernels/split_class.hpp"

namespace perflab::mastermind {

inline constexpr std::size_t max_secrets_in_bytes = 248;

// The most arrangements that a multiset has: 8!.
inline constexpr std::size_t max_arrangements = 40320;

// The lowest is Knuth's choice.
struct LeastLargest {
  static constexpr int none = 0xFF;

  int largest_part = none;
  bool is_outsider = true;
  std::size_t lane = 0;

  auto operator<=>(const LeastLargest&) const = default;
};

// The best of the arrangements whose parts have at most `allowed` secrets, if there is one.
// Their count is that of the whole multiset, or a multiple of 64.
using LeastLargestKernel = LeastLargest (*)(const SecretTable& secrets, const Multiset& multiset,
                                            const LabelRows& arrangements, int allowed);

// The one for the instruction set in use.
LeastLargestKernel least_largest_kernel(int pegs);

namespace plain {
LeastLargestKernel least_largest_kernel(int pegs);
}  // namespace plain

}  // namespace perflab::mastermind
