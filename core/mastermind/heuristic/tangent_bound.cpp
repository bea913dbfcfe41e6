#include "mastermind/heuristic/tangent_bound.hpp"

namespace perflab::mastermind {
namespace {

// Lowers a line of this slope until it is nowhere above the cost.
Tangents::Line line_under(const PartCost& cost, int shift, GuessRank slope, std::uint32_t secrets) {
  GuessRank offset = 0;
  for (std::uint32_t size = 1; size <= secrets; ++size) {
    const GuessRank height = slope * size;
    offset = std::max(offset, height - std::min(height, cost(size) >> shift));
  }
  return {.slope = static_cast<std::uint16_t>(slope), .offset = static_cast<std::uint16_t>(offset)};
}

}  // namespace

void TangentBound::fit(const PartCost& cost, std::uint32_t secrets) {
  takes_largest_ = cost.takes_largest();

  // 1. Choose the unit, so that the steepest line over the whole set stays within 16 bits.
  const std::uint32_t last = std::max(1U, secrets / 4);
  const GuessRank steepest = cost(last + 1) - cost(last);
  const GuessRank max_slope = (GuessBlock::dropped - 1) / secrets;

  shift_ = 0;
  while (steepest >> shift_ > max_slope) {
    ++shift_;
  }

  // 2. Touch the cost at the sizes that a good guess's parts have, more closely at the small ones.
  lines_.clear();
  for (std::uint32_t size = std::max(1U, secrets / 100); size <= last; size += 2 + (size / 3)) {
    const GuessRank slope = std::min((cost(size + 1) - cost(size)) >> shift_, max_slope);
    if (lines_.empty() || slope > lines_.back().slope) {
      lines_.push_back(line_under(cost, shift_, slope, secrets));
    }
  }
}

}  // namespace perflab::mastermind
