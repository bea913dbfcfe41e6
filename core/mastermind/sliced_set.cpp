#include "mastermind/sliced_set.hpp"

#include <algorithm>

namespace perflab::mastermind {

void SlicedSet::assign(std::span<const CodeIndex> secrets, std::span<const Group> groups) {
  groups_.clear();
  std::size_t places = 0;
  for (const Group& group : groups) {
    next_place_[group.multiset] = static_cast<std::uint32_t>(places);
    places += round_up(group.size, slice_size);
    for (int left = group.size; left > 0; left -= largest_group) {
      groups_.push_back(
          {group.multiset, static_cast<std::uint16_t>(std::min(left, largest_group))});
    }
  }

  const int pegs = index_.pegs();
  tables_.assign(places / slice_size * pegs * table_bytes, 0);

  for (const CodeIndex secret : secrets) {
    const std::size_t place = next_place_[index_.multiset_of(secret)]++;
    const PegColors colors = index_.pegs_of(secret);
    std::uint8_t* const tables = &tables_[place / slice_size * pegs * table_bytes];
    for (int peg = 0; peg < pegs; ++peg) {
      tables[(peg * table_bytes) + colors[peg]] |= 1U << (place % slice_size);
    }
  }
}

}  // namespace perflab::mastermind
