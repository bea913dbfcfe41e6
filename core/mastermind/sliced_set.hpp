#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "mastermind/multiset_index.hpp"

namespace perflab::mastermind {

// A set in *slices* of four secrets that have one multiset. For each peg, a slice has a lookup
// table from a colour to the secrets that have it there, one to a bit:
//
//   secrets   123 132 213        colour      1    2    3
//                                first peg   011  100  000
class SlicedSet {
 public:
  static constexpr int slice_size = 4;
  static constexpr std::size_t table_bytes = max_colors + 1;

  // So that a group's counts fit a byte, a larger one is listed as several.
  static constexpr int largest_group = 255 / slice_size * slice_size;

  explicit SlicedSet(const MultisetIndex& index) : index_(index), next_place_(index.size()) {}

  void assign(std::span<const CodeIndex> secrets, std::span<const Group> groups);

  std::span<const Group> groups() const { return groups_; }

  // Group by group, slice by slice and peg by peg.
  const std::uint8_t* tables() const { return tables_.data(); }

 private:
  const MultisetIndex& index_;
  std::vector<std::uint32_t> next_place_;
  std::vector<Group> groups_;
  std::vector<std::uint8_t> tables_;
};

}  // namespace perflab::mastermind
