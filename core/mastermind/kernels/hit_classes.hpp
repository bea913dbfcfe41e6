// Kernels for guesses that arrange the same *multiset* of colours, such as 1123 and 3121.
//
// A secret has the same hits (blacks plus whites) against all of them. So the secrets fall into
// *classes* by their hits once, and each arrangement only splits each class by its blacks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "mastermind/byte_matrix.hpp"
#include "mastermind/code.hpp"

namespace perflab::mastermind {

struct Multiset {
  std::array<std::uint8_t, max_pegs> colors{};  // The different ones, ascending, then colour 1.
  std::array<std::uint8_t, max_pegs> counts{};  // Of each of those, then 0.
  Code lowest;                                  // The arrangement in ascending order.
  ColorSet used = 0;

  // Bit p is set if pegs p and p + 1 of `lowest` differ. Multisets of one shape have the same
  // arrangements, but for the names of their colours.
  std::uint8_t shape = 0;
};

// The secrets with each number of hits.
using ClassSizes = std::array<std::uint32_t, max_pegs + 1>;

// A vector load can repeat four bytes in all lanes at no cost, but not one byte. So lane i of
// step s compares the peg (s + i % 4) % pegs, and over all steps each lane sees each peg once:
//
//   the secret's pegs, wrapped   a b c d e a b c
//   lanes in step 0              a b c d a b c d ...
//   lanes in step 3              d e a b d e a b ...
inline constexpr std::size_t skew = 4;
using WrappedPegs = std::array<std::uint8_t, max_pegs + skew>;

constexpr int skewed_peg(int step, std::size_t lane, int pegs) {
  return (step + static_cast<int>(lane % skew)) % pegs;
}

// A set of secrets, laid out for these kernels. Loading another set reuses the memory.
class SecretTable {
 public:
  void load(std::span<const Code> secrets, int pegs, int colors);

  std::size_t size() const { return pegs_of_.size(); }
  int pegs() const { return pegs_; }
  ColorSet colors() const { return colors_; }

  const WrappedPegs& pegs_of(std::size_t secret) const { return pegs_of_[secret]; }

  // Each secret's count of one colour, then zeros up to a whole cache line.
  const std::uint8_t* counts_of(int color) const { return counts_.row(color); }

 private:
  int pegs_ = 0;
  ColorSet colors_ = 0;
  std::vector<WrappedPegs> pegs_of_;
  ByteMatrix counts_;
};

// Up to 128 arrangements of one multiset, and what is known of their parts.
struct GuessBlock {
  static constexpr std::size_t capacity = 128;
  static constexpr std::uint16_t dropped = 0xFFFF;

  using Lanes = std::array<std::uint16_t, capacity>;

  // The colour in a lane and a step is palette[labels[step * stride + lane]]. The lanes past
  // `count` repeat the last guess, up to a whole cache line.
  const std::uint8_t* labels = nullptr;
  std::size_t stride = 0;
  std::size_t count = 0;
  alignas(16) std::array<std::uint8_t, 16> palette;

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

// The secrets of one class: at most 65,535, and few enough that no lower bound passes 16 bits.
struct HitClass {
  std::span<const std::uint32_t> secrets;
  int hits = 0;
};

struct ClassKernels {
  // Writes the sizes of the classes that each multiset makes.
  void (*measure)(const SecretTable& secrets, std::span<const Multiset* const> multisets,
                  std::span<ClassSizes> sizes);

  // Writes each secret's hits. `hits` has room for a whole number of cache lines.
  void (*classify)(const SecretTable& secrets, const Multiset& multiset, std::uint8_t* hits);

  // Lists the secrets that have `wanted` hits, from 1, in what classify() wrote, and returns
  // their number. Up to a cache line past them is overwritten.
  std::size_t (*list)(std::span<const std::uint8_t> hits, int wanted, std::uint32_t* secrets);

  // Splits a class by each guess's blacks, adds the parts to the bounds, and drops each guess
  // whose lower bound passes `budget`. Returns whether any guess is left.
  bool (*split)(const SecretTable& secrets, const HitClass& hit_class, const Tangents& tangents,
                std::uint16_t budget, GuessBlock& block);
};

// The kernels for the instruction set in use. They are called too often to dispatch each time.
ClassKernels class_kernels(int pegs);

// The same, one pair at a time.
namespace plain {
ClassKernels class_kernels(int pegs);
}  // namespace plain

}  // namespace perflab::mastermind
