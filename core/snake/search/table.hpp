// What alpha-beta has learnt about states: their best moves, and bounds on their values.
#pragma once

#include <array>
#include <cstdint>

#include "common/aligned_bytes.hpp"
#include "snake/simulator/moves.hpp"

namespace perflab::snake {

class TranspositionTable {
 public:
  // All zeros, as in fresh memory, is an entry of no search.
  struct Entry {
    std::uint64_t key;
    std::uint32_t search;

    // The bounds hold only in the iteration of this depth.
    int lower;
    int upper;
    std::uint8_t depth;

    Move best;

    // The rivals' best reply to each of our moves, if its bit is set in `replied`.
    std::uint8_t replied;
    std::array<ShortJointMove, 4> replies;
  };

  // Forgets every entry, without touching one.
  void begin_search() { ++search_; }

  const Entry* find(std::uint64_t key) const {
    const Entry& entry = entries()[key % size];
    return entry.key == key && entry.search == search_ ? &entry : nullptr;
  }

  void store(Entry entry) {
    entry.search = search_;
    reinterpret_cast<Entry*>(bytes_.data())[entry.key % size] = entry;
  }

 private:
  static constexpr std::size_t size = 1 << 17;

  const Entry* entries() const { return reinterpret_cast<const Entry*>(bytes_.data()); }

  AlignedBytes bytes_{size * sizeof(Entry)};
  std::uint32_t search_ = 0;
};

}  // namespace perflab::snake
