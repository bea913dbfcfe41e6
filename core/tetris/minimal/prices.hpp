// A lower bound on a cover, by Lagrangian relaxation.
//
// Give each need a price of at least 0, and call a solution's *slack* 1 minus the prices of its
// needs. A cover meets each need at least once, so its size is at least the sum of all prices and
// of its slacks. That is least if it takes just the negative slacks. Any prices give a bound.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tetris/minimal/needs.hpp"

namespace perflab::tetris {

struct Relaxation {
  double bound = 0;
  std::vector<double> slacks;  // By solution.
};

// The least whole number that is no less than a bound, with room for its rounding errors.
std::size_t rounded_up(double bound);

// Improves the prices, one for each need, until the bound reaches `enough` or hardly rises.
// The needs list solutions below `solutions`.
Relaxation relax(const Needs& needs, std::size_t solutions, std::size_t enough, int rounds,
                 std::vector<double>& prices);

// A cover that prefers solutions whose needs have high prices.
Choice priced_cover(const Needs& needs, const Relaxation& relaxation);

}  // namespace perflab::tetris
