// Kernels that split a class of secrets by its blacks against many arrangements of one multiset.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "mastermind/kernels/hit_classes.hpp"

namespace perflab::mastermind {

// The colour of each label. The labels go from 1 to the number of the multiset's colours.
using Palette = std::array<std::uint8_t, 16>;

// Arrangements of one multiset. The colour at a lane's peg is palette[labels[peg * stride + lane]].
// The lanes past the multiset's last arrangement repeat it, up to a whole cache line.
struct LabelRows {
  const std::uint8_t* labels = nullptr;
  std::size_t stride = 0;
  std::size_t count = 0;
  alignas(16) Palette palette{};
};

// Up to 128 of those, and what is known of their parts.
struct GuessBlock : LabelRows {
  static constexpr std::size_t capacity = 128;
  static constexpr std::uint16_t dropped = 0xFFFF;

  using Lanes = std::array<std::uint16_t, capacity>;

  // Each guess's rank so far, by the tangents, or `dropped`.
  alignas(cache_line) Lanes bounds;

  // The parts' sizes, by hits and then by blacks. Those of a dropped guess mean nothing.
  std::array<std::array<Lanes, max_pegs + 1>, max_pegs + 1> sizes;
};

// Straight lines under a convex cost. The highest of them bounds a part's cost from below.
struct Tangents {
  struct Line {
    std::uint16_t slope = 0;
    std::uint16_t offset = 0;  // The line is slope * size - offset, and at least 0.
  };

  std::span<const Line> lines;
  bool takes_largest = false;  // A rank is the largest of its parts' costs, and not their sum.
};

// Eight secrets of a class, a bit each. Byte 8 * peg + label - 1 marks those that have the
// label's colour at that peg.
struct alignas(cache_line) Slice {
  static constexpr std::size_t capacity = 8;
  std::array<std::uint8_t, std::size_t{max_pegs} * max_pegs> marks;
};

// The secrets of one class: at most 65,535, and few enough that no lower bound passes 16 bits.
struct HitClass {
  std::span<const std::uint32_t> secrets;
  int hits = 0;
  const Slice* slices = nullptr;
};

struct SplitKernels {
  // Writes a slice for every eight secrets. It is null if split() reads no slices.
  void (*slice)(const SecretTable& secrets, std::span<const std::uint32_t> members,
                const Palette& palette, Slice* slices);

  // Splits a class by each guess's blacks, adds the parts to the bounds, and drops each guess
  // whose lower bound passes `budget`. Returns whether any guess is left.
  bool (*split)(const SecretTable& secrets, const HitClass& hit_class, const Tangents& tangents,
                std::uint16_t budget, GuessBlock& block);
};

// Those for the instruction set in use, which take one secret at a time or a slice.
SplitKernels split_kernels(int pegs, bool by_slices);

namespace plain {
SplitKernels split_kernels(int pegs, bool by_slices);
}  // namespace plain

}  // namespace perflab::mastermind
