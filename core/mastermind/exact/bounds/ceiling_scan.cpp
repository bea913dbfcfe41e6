#include "mastermind/exact/bounds/ceiling_scan.hpp"

#include <algorithm>
#include <bit>

#include "mastermind/kernels/arranged_parts.hpp"
#include "mastermind/kernels/judge_multisets.hpp"
#include "mastermind/kernels/shortlist.hpp"

namespace perflab::mastermind {

int CeilingScan::most_parts(std::span<const CodeIndex> secrets, int few_enough,
                            ColorSet unguessed) {
  const std::span<const Group> groups = grouper_.groups_of(secrets);
  int ceiling = find_ceilings(index_, groups, ceilings_);

  ColorSet present = 0;
  for (const Group& group : groups) {
    present |= index_.colors(group.multiset);
  }
  ColorFilter filter = absent_color_filter(rules_, present);
  filter.unguessed = unguessed;

  // Every guess makes one part.
  int most = 1;
  for (; ceiling > std::max(most, few_enough); --ceiling) {
    most = std::max(most, most_parts_under(ceiling, secrets, filter));
  }
  return std::max(most, ceiling);
}

// Looks at the multisets that have just this ceiling, until one reaches it.
int CeilingScan::most_parts_under(int ceiling, std::span<const CodeIndex> secrets,
                                  const ColorFilter& filter) {
  mark_equal(ceilings_, static_cast<std::uint8_t>(ceiling), marks_);

  int most = 0;
  for (std::size_t word = 0; word < marks_.size(); ++word) {
    for (std::uint64_t rest = marks_[word]; rest != 0 && most < ceiling; rest &= rest - 1) {
      const auto multiset = static_cast<MultisetId>((64 * word) + std::countr_zero(rest));
      if (filter.allows(index_.colors(multiset))) {
        most = std::max(most, most_arranged_parts(index_, multiset, secrets));
        scores_ += secrets.size() * index_.arrangements(multiset).size();
      }
    }
  }
  return most;
}

}  // namespace perflab::mastermind
