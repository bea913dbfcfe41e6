#pragma once

#include <cstdint>

#include "mastermind/code.hpp"

namespace perflab::mastermind {

// The guesses that finish every secret of a set, summed over the secrets.
//
// The search for the smallest worst case asks only whether a set can be finished in time. It
// counts no guesses, so there every cost is 0 or `impossible`.
using Cost = std::int32_t;

// The cost of a set that the guesses left cannot finish. A sum over all parts cannot overflow.
inline constexpr Cost impossible = 1 << 24;

// More guesses than any set needs, however many are spent.
inline constexpr int unlimited_guesses = 1 << 20;

// A lower bound on a cost, which may be known to be the cost itself.
struct Estimate {
  Cost cost = 0;
  bool exact = false;
};

// A guess, and the cost of the set if it is made.
struct Choice {
  Cost cost = impossible;
  CodeIndex guess = 0;
};

}  // namespace perflab::mastermind
