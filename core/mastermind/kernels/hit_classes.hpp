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

// A secret's colours from the lowest peg on, and then from the lowest again, to fill a vector.
using WrappedPegs = std::array<std::uint8_t, 16>;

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

struct ClassKernels {
  // Writes the sizes of the classes that each multiset makes.
  void (*measure)(const SecretTable& secrets, std::span<const Multiset* const> multisets,
                  std::span<ClassSizes> sizes);

  // Writes each secret's hits. `hits` has room for a whole number of cache lines.
  void (*classify)(const SecretTable& secrets, const Multiset& multiset, std::uint8_t* hits);

  // Lists the secrets that have `wanted` hits, from 1, in what classify() wrote, and returns
  // their number. Up to a cache line past them is overwritten.
  std::size_t (*list)(std::span<const std::uint8_t> hits, int wanted, std::uint32_t* secrets);
};

// The kernels for the instruction set in use. They are called too often to dispatch each time.
ClassKernels class_kernels(int pegs);

// The same, one pair at a time.
namespace plain {
ClassKernels class_kernels(int pegs);
}  // namespace plain

}  // namespace perflab::mastermind
