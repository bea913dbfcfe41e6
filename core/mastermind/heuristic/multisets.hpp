// A game's guesses, as multisets of colours and the arrangements of each.
#pragma once

#include <span>
#include <vector>

#include "mastermind/kernels/split_class.hpp"
#include "mastermind/rules.hpp"

namespace perflab::mastermind {

// Codes in the order and the layout that a GuessBlock reads. Their pegs are labels from 1, which
// a palette turns into colours.
class Arrangements {
 public:
  // Takes the codes in ascending order. Another call reuses the memory.
  void assign(std::span<const Code> codes, int pegs);

  std::size_t size() const { return codes_.size(); }
  std::span<const Code> codes() const { return codes_; }

  // Without a palette yet.
  LabelRows rows() const { return {labels_.row(0), labels_.stride(), size()}; }

  // Points the block at the arrangements from `first`, with no rank yet.
  void open(std::size_t first, GuessBlock& block) const;

 private:
  std::vector<Code> codes_;
  ByteMatrix labels_;
};

// Label 1 is the multiset's lowest colour, so labels and colours sort alike.
Palette palette_of(const Multiset& multiset);

Code painted(Code labels, const Palette& palette);

// The reverse, for an arrangement of the multiset.
Code labels_of(Code code, const Multiset& multiset);

using MultisetList = std::span<const Multiset* const>;

class Multisets {
 public:
  explicit Multisets(const Rules& rules);

  // Ascending by their lowest arrangement.
  std::span<const Multiset> all() const { return multisets_; }

  // Those that the rules allow, in the labels of palette_of().
  const Arrangements& arrangements(const Multiset& multiset) const {
    return by_kind_[kind_of(multiset)];
  }

  // A byte for each multiset: whether it has the colour at least this often.
  const std::uint8_t* those_with(int color, int count) const {
    return columns_.row(column_of(color, count));
  }

 private:
  static int column_of(int color, int count) { return ((color - 1) * max_pegs) + count - 1; }

  // Multisets of one kind have the same shape, and their lowest colour may lead in all or in none.
  std::size_t kind_of(const Multiset& multiset) const {
    return (2 * std::size_t{multiset.shape}) + (multiset.colors[0] < lowest_leader_ ? 1 : 0);
  }

  void append_from(const Rules& rules, Code start, int pegs_left);
  void lay_out_columns(int colors);

  int lowest_leader_;  // The lowest colour that a code may start with.
  ByteMatrix columns_;
  std::vector<Multiset> multisets_;
  std::vector<Arrangements> by_kind_;
};

}  // namespace perflab::mastermind
