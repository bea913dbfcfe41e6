#include <algorithm>

#include "mastermind/kernels/bound_multisets.hpp"

namespace perflab::mastermind::plain {
namespace {

int hits_of(const PegColumns& secret, int pegs, std::size_t multiset) {
  int hits = 0;
  for (int peg = 0; peg < pegs; ++peg) {
    hits += secret[peg][multiset];
  }
  return hits;
}

}  // namespace

void bound_multisets(std::span<const PegColumns> secrets, const ClassKeys& classes,
                     std::span<std::uint8_t> keys) {
  for (std::size_t multiset = 0; multiset < keys.size(); ++multiset) {
    std::array<int, max_pegs + 1> sizes{};
    for (const PegColumns& secret : secrets) {
      ++sizes[hits_of(secret, classes.pegs, multiset)];
    }

    int key = 0;
    for (int hits = 0; hits <= classes.pegs; ++hits) {
      const int more = classes.by_size[hits][std::min(sizes[hits], 15)];
      key = classes.takes_largest ? std::max(key, more) : std::min(key + more, 0xFF);
    }
    keys[multiset] = static_cast<std::uint8_t>(key | (sizes[classes.pegs] == 0 ? 1 : 0));
  }
}

void bound_largest_parts(std::span<const GroupColumns> groups, int pegs, int shift,
                         std::span<std::uint8_t> keys) {
  for (std::size_t multiset = 0; multiset < keys.size(); ++multiset) {
    std::array<unsigned, max_pegs + 1> sizes{};
    for (const GroupColumns& group : groups) {
      sizes[hits_of(group.columns, pegs, multiset)] += group.size;
    }

    const bool has_secret = sizes[pegs] > 0;
    sizes[pegs] -= has_secret ? 1 : 0;

    unsigned rank = 0;
    for (int hits = 0; hits <= pegs; ++hits) {
      rank = std::max(rank, (sizes[hits] * reciprocal_of_parts(hits, pegs)) >> 16);
    }
    keys[multiset] =
        static_cast<std::uint8_t>((2 * std::min(rank >> shift, 127U)) + (has_secret ? 0 : 1));
  }
}

}  // namespace perflab::mastermind::plain
