#include "mastermind/openings.hpp"

#include <algorithm>

namespace perflab::mastermind {
namespace {

// Each further colour takes no more pegs than the one before it.
void append_openings(const Rules& rules, Code start, int color, int pegs_left, int most_pegs,
                     std::vector<Code>& openings) {
  if (pegs_left == 0) {
    openings.push_back(start);
    return;
  }

  for (int pegs = 1; pegs <= std::min(most_pegs, pegs_left) && color <= rules.colors; ++pegs) {
    start = start.followed_by(color);
    append_openings(rules, start, color + 1, pegs_left - pegs, pegs, openings);
  }
}

// Colour 1 and the leading colour are unlike the rest, so each takes any number of pegs.
void append_without_leading_zero(const Rules& rules, int most_pegs, std::vector<Code>& openings) {
  Code with_zeros = Code().followed_by(2);
  for (int zeros = 0; zeros <= std::min(most_pegs, rules.pegs - 1); ++zeros) {
    Code start = with_zeros;
    for (int leading = 1; leading <= std::min(most_pegs, rules.pegs - zeros); ++leading) {
      append_openings(rules, start, 3, rules.pegs - zeros - leading, most_pegs, openings);
      start = start.followed_by(2);
    }
    with_zeros = with_zeros.followed_by(1);
  }
}

}  // namespace

std::vector<Code> distinct_openings(const Rules& rules) {
  std::vector<Code> openings;
  const int most_pegs = rules.repeats ? rules.pegs : 1;
  if (rules.leading_zero) {
    append_openings(rules, Code(), 1, rules.pegs, most_pegs, openings);
  } else {
    append_without_leading_zero(rules, most_pegs, openings);
  }
  std::ranges::sort(openings);
  return openings;
}

}  // namespace perflab::mastermind
