#pragma once

#include <vector>

#include "mastermind/rules.hpp"

namespace perflab::mastermind {

// One first guess for each pattern, such as 1111, 1112, 1122, 1123 and 1234. Any other is one of
// these with its pegs moved and its colours renamed, in a way that keeps every code allowed.
std::vector<Code> distinct_openings(const Rules& rules);

}  // namespace perflab::mastermind
