#pragma once

#include <array>
#include <span>
#include <vector>

#include "common/flat_map.hpp"
#include "mastermind/code.hpp"

namespace perflab::mastermind {

// A set's secrets, in a *group* for each multiset of colours. All secrets of a group have the same
// hits against any guess, and a large set has far fewer groups than secrets.
class SecretGroups {
 public:
  using ByPeg = std::array<std::uint32_t, max_pegs>;

  // With `takes_census`, it also counts each group's colours at each peg. It reuses the memory.
  void load(std::span<const Code> secrets, int pegs, int colors, bool takes_census);

  // One secret of each group, and the groups' sizes.
  std::span<const Code> samples() const { return samples_; }
  std::span<const std::uint32_t> sizes() const { return sizes_; }

  // How many of a group's secrets have the colour at each peg.
  const ByPeg& census(std::size_t group, int color) const {
    return census_[(group * colors_) + color - 1];
  }

 private:
  std::size_t colors_ = 0;
  FlatMap<std::uint64_t, std::uint32_t> group_by_counts_;
  std::vector<Code> samples_;
  std::vector<std::uint32_t> sizes_;
  std::vector<ByPeg> census_;
};

}  // namespace perflab::mastermind
