#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mastermind/exact/symmetry/symmetry.hpp"
#include "mastermind/multiset_index.hpp"

namespace perflab::mastermind {

// Finds the most parts that any guess makes of a set, and scores only a few multisets for it.
//
// The sizes of a multiset's classes put a ceiling on the parts of all its arrangements. Multisets
// are taken in descending order of their ceilings, until those fall to what has been found.
class CeilingScan {
 public:
  CeilingScan(const Rules& rules, const MultisetIndex& index)
      : rules_(rules),
        index_(index),
        grouper_(index),
        ceilings_(index.padded_size()),
        marks_(index.padded_size() / 64) {}

  // Once it is certain that the parts are at most `few_enough`, any such upper bound may come back.
  // Swapping any of the `unguessed` colours must leave the set as it is.
  int most_parts(std::span<const CodeIndex> secrets, int few_enough = 0, ColorSet unguessed = 0);

  std::uint64_t scores() const { return scores_; }

 private:
  int most_parts_under(int ceiling, std::span<const CodeIndex> secrets, const ColorFilter& filter);

  Rules rules_;
  const MultisetIndex& index_;
  Grouper grouper_;
  std::vector<std::uint8_t> ceilings_;
  std::vector<std::uint64_t> marks_;
  std::uint64_t scores_ = 0;
};

}  // namespace perflab::mastermind
