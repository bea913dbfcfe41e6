// A game's codes, sorted by their multisets of colours: 1122, 1212 and 2211 are arrangements of one
// multiset. The hits of two codes, black plus white, depend on their multisets alone.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "mastermind/byte_matrix.hpp"
#include "mastermind/code_list.hpp"

namespace perflab::mastermind {

using MultisetId = std::uint16_t;
using PegColors = std::array<std::uint8_t, max_pegs>;

class MultisetIndex {
 public:
  explicit MultisetIndex(const CodeList& codes);

  int pegs() const { return pegs_; }
  std::size_t size() const { return colors_.size(); }

  // The size, rounded up to whole vectors of any width.
  std::size_t padded_size() const { return round_up(size(), cache_line); }

  MultisetId multiset_of(CodeIndex code) const { return multiset_of_[code]; }
  const PegColors& pegs_of(CodeIndex code) const { return pegs_of_[code]; }

  ColorSet colors(MultisetId multiset) const { return colors_[multiset]; }

  // Against each multiset. The padding has zeros.
  const std::uint8_t* hits(MultisetId multiset) const { return hits_.row(multiset); }

  // Ascending.
  std::span<const CodeIndex> arrangements(MultisetId multiset) const {
    return {arrangements_.data() + starts_[multiset], starts_[multiset + 1] - starts_[multiset]};
  }

  // Each arrangement's colour at one peg. A vector load may run past the end.
  const std::uint8_t* arranged_peg(MultisetId multiset, int peg) const {
    return arranged_pegs_.row(peg) + starts_[multiset];
  }

 private:
  void number_multisets(const CodeList& codes);
  void sort_arrangements();
  void count_hits(const CodeList& codes);

  int pegs_;
  std::vector<MultisetId> multiset_of_;
  std::vector<PegColors> pegs_of_;
  std::vector<ColorSet> colors_;
  std::vector<std::size_t> starts_;
  std::vector<CodeIndex> arrangements_;
  ByteMatrix arranged_pegs_;
  ByteMatrix hits_;
};

// The secrets of a set that have one multiset.
struct Group {
  MultisetId multiset = 0;
  std::uint16_t size = 0;
};

// Counts the secrets of each multiset.
class Grouper {
 public:
  explicit Grouper(const MultisetIndex& index)
      : index_(index), sizes_(index.size()), groups_(index.size() + 1) {}

  // Valid until the next call.
  std::span<const Group> groups_of(std::span<const CodeIndex> secrets) {
    std::size_t count = 0;
    for (const CodeIndex secret : secrets) {
      const MultisetId multiset = index_.multiset_of(secret);
      groups_[count].multiset = multiset;
      count += sizes_[multiset]++ == 0 ? 1 : 0;
    }

    const std::span<Group> groups = std::span(groups_).first(count);
    for (Group& group : groups) {
      group.size = std::exchange(sizes_[group.multiset], 0);
    }
    return groups;
  }

 private:
  const MultisetIndex& index_;
  std::vector<std::uint16_t> sizes_;
  std::vector<Group> groups_;
};

}  // namespace perflab::mastermind
