// New sets from a set of solutions, without a search. All throw InputError.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tetris/solution_set.hpp"

namespace perflab::tetris {

// The solutions with their queues counted, those with the most first. Throws Stopped if the control
// ends it.
SolutionSet by_coverage(const SolutionSet& set, const RunControl& control = {});

// The fewest solutions that serve every queue that has one. If the control ends the search, it
// gives the best cover so far, or throws Stopped if there is none yet.
SolutionSet minimum_cover(const SolutionSet& set, const RunControl& control = {});

// A quick cover, which may be larger.
SolutionSet approximate_cover(const SolutionSet& set, const RunControl& control = {});

// What solution-finder calls minimal: the solutions whose queues no single other one has all of.
// Of those with the same queues, it keeps one.
SolutionSet undominated(const SolutionSet& set, const RunControl& control = {});

// The solutions of a narrower pattern: one that can play no order that the set's own cannot.
SolutionSet for_pattern(const SolutionSet& set, const Pattern& pattern,
                        const RunControl& control = {});

enum class Grouping : std::uint8_t {
  pieces,  // By the pieces used, as in "TILJ".
  save,    // By the piece that is left, or "none". A solution can be in several of these.
};

// "pieces" or "save".
Grouping grouping_named(std::string_view name);

struct Group {
  std::string name;
  SolutionList solutions;
};

void check_can_group(Aim aim, Grouping grouping);

// In the order of their pieces.
std::vector<Group> grouped(const SolutionSet& set, Grouping grouping);

}  // namespace perflab::tetris
