#pragma once

#include <algorithm>
#include <vector>

#include "mastermind/heuristic/part_cost.hpp"
#include "mastermind/kernels/split_class.hpp"

namespace perflab::mastermind {

// A bound from below on a PartCost, coarse enough for 16-bit lanes: a few of its tangents, in
// units of a power of two. A guess whose lower bound passes a limit has a rank that passes it too.
class TangentBound {
 public:
  // Beyond this, 16 bits leave too few slopes to choose from.
  static constexpr std::size_t max_secrets = 4096;

  // For the parts of a set of 2 to `max_secrets` secrets.
  void fit(const PartCost& cost, std::uint32_t secrets);

  Tangents tangents() const { return {.lines = lines_, .takes_largest = takes_largest_}; }

  // The highest lower bound that a guess can have if its rank is at most `rank`.
  std::uint16_t budget(GuessRank rank) const {
    return static_cast<std::uint16_t>(std::min<GuessRank>(rank >> shift_, GuessBlock::dropped - 1));
  }

 private:
  std::vector<Tangents::Line> lines_;
  int shift_ = 0;
  bool takes_largest_ = false;
};

}  // namespace perflab::mastermind
