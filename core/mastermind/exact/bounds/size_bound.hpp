#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "mastermind/exact/bounds/cost.hpp"
#include "mastermind/reply.hpp"

namespace perflab::mastermind {

// Bounds the cost of a set by its size alone, since a tree can branch only so fast.
//
// It needs the most parts that any guess makes of the set, the winning part counted twice.
// No guess makes more parts of a subset, so the bound holds for the whole tree below.
class SizeBound {
 public:
  constexpr SizeBound(int most_parts, int pegs)
      : most_parts_(most_parts), replies_(reply_count(pegs)) {
    // The secrets that can be finished by the first, second and third guess. A guess that
    // cannot win may finish `most_parts` by the second, but then finishes none by the first.
    thresholds_ = {1, static_cast<std::uint16_t>(most_parts - 1),
                   static_cast<std::uint16_t>(capacity(3))};
  }

  // The most secrets that this many guesses can finish.
  constexpr int capacity(int guesses) const {
    const int branches = std::min(most_parts_, replies_ - 1);
    if (guesses < 2 || branches == 1) {
      return std::min(guesses, largest_set);
    }

    int secrets = std::min(most_parts_, replies_);
    for (int guess = 3; guess <= guesses && secrets < largest_set; ++guess) {
      secrets = 1 + (branches * secrets);
    }
    return std::min(secrets, largest_set);
  }

  // Every secret takes a guess, and one more for each threshold that it lies beyond.
  constexpr Cost cost(int size) const {
    Cost total = size;
    for (const int threshold : thresholds_) {
      total += std::max(0, size - threshold);
    }
    return total;
  }

  constexpr int most_parts() const { return most_parts_; }
  constexpr const std::array<std::uint16_t, 3>& thresholds() const { return thresholds_; }

 private:
  static constexpr int largest_set = 1 << 16;

  int most_parts_;
  int replies_;
  std::array<std::uint16_t, 3> thresholds_{};
};

}  // namespace perflab::mastermind
