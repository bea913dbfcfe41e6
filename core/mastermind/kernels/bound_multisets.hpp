// Bounds every multiset of a game at once, for a few secrets. With so few, hit_classes.hpp would
// leave most lanes empty, so here the multisets are in the lanes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "mastermind/code.hpp"

namespace perflab::mastermind {

// For each peg of a secret, the column that says which multisets it hits. The second peg of a
// colour hits those that have the colour twice, and so on. Columns hold 0 or 1, start on a cache
// line, and fill whole lines.
using PegColumns = std::array<const std::uint8_t*, max_pegs>;

// What a class adds to a key, by its hits and its size. Larger classes count as the largest.
struct ClassKeys {
  alignas(16) std::array<std::array<std::uint8_t, 16>, max_pegs + 1> by_size{};
  bool takes_largest = false;  // A key is the largest of its classes', and not their sum.
  int pegs = 0;
};

// Writes each multiset's key, which saturates, and sets its lowest bit if no secret hits with
// every peg. There are at most 255 secrets, and `keys` fills whole cache lines.
void bound_multisets(std::span<const PegColumns> secrets, const ClassKeys& classes,
                     std::span<std::uint8_t> keys);

// Secrets with the same multiset, which all hit as one of them does.
struct GroupColumns {
  PegColumns columns{};
  std::uint8_t size = 0;
};

// Knuth's rank of `size` secrets, split evenly by their blacks, is at least size * this / 65536.
// In a class where all pegs hit, the secret that may win is not counted.
constexpr std::uint16_t reciprocal_of_parts(int hits, int pegs) {
  return static_cast<std::uint16_t>(0xFFFF / (hits < pegs ? hits + 1 : std::max(1, pegs - 1)));
}

// The keys for Knuth's heuristic and up to 65,535 secrets. Each is twice the highest such rank,
// in units of 2^shift, with the same lowest bit.
void bound_largest_parts(std::span<const GroupColumns> groups, int pegs, int shift,
                         std::span<std::uint8_t> keys);

// The same, one pair at a time.
namespace plain {
void bound_largest_parts(std::span<const GroupColumns> groups, int pegs, int shift,
                         std::span<std::uint8_t> keys);
void bound_multisets(std::span<const PegColumns> secrets, const ClassKeys& classes,
                     std::span<std::uint8_t> keys);
}  // namespace plain

}  // namespace perflab::mastermind
