#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "poker/rank.hpp"

namespace perflab::poker {

// How all hands of one size fall over the ranks.
struct Census {
  // Indexed by the rank.
  std::vector<std::uint64_t> hands_of_rank = std::vector<std::uint64_t>(best_rank + 1);

  std::uint64_t hands() const;
  std::uint64_t hands_of(Category category) const;

  // The ranks that occur.
  int distinct() const;
};

}  // namespace perflab::poker
