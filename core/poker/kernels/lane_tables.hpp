// Tables of 16 bytes, which a vector looks up in every lane at once.
//
// An index fills a 16-bit lane, so its upper byte is looked up too. Entry 0 is always 0, which
// makes that harmless.
#pragma once

#include <array>
#include <cstdint>

#include "poker/rank.hpp"

namespace perflab::poker {

using ByteTable = std::array<std::uint8_t, 16>;

// AVX-512 can look up whole words. Other targets take their two bytes apart.
struct WordTable {
  alignas(16) ByteTable low{};
  alignas(16) ByteTable high{};
  alignas(64) std::array<std::uint16_t, 32> whole{};

  constexpr void set(int index, int value) {
    low.at(index) = static_cast<std::uint8_t>(value);
    high.at(index) = static_cast<std::uint8_t>(value >> 8);
    whole.at(index) = static_cast<std::uint16_t>(value);
  }
};

// The 13 windows of four bits in this word all differ, and none is 0. Multiplying by a face's bit
// moves its window to the top, where it serves as the face's index:
//
//   0001 0011 0101 1110    times the deuce (1): index 0001
//   0010 0110 1011 1100    times the three (2): index 0010
//   0100 1101 0111 1000    times the four  (4): index 0100
inline constexpr std::uint16_t face_windows = 0b0001'0011'0101'1110;
inline constexpr int window_shift = 12;

// By a face's index: its place_term() as the lowest of a set, as the second lowest, and so on.
inline constexpr auto place_tables = [] {
  std::array<WordTable, fewest_cards> tables{};
  for (int face = 0; face < face_count; ++face) {
    const int index = static_cast<std::uint16_t>(face_windows << face) >> window_shift;
    for (int nth = 1; nth <= fewest_cards; ++nth) {
      tables.at(nth - 1).set(index, place_term(face, nth));
    }
  }
  return tables;
}();

constexpr std::uint16_t index_of(Category category) { return static_cast<int>(category) + 1; }

// By a category's index.
struct ShapeTables {
  WordTable first_rank;
  WordTable kickers;
  WordTable kicker_sets;
};

inline constexpr ShapeTables shape_tables = [] {
  ShapeTables tables;
  for (int category = 0; category < category_count; ++category) {
    const int index = index_of(static_cast<Category>(category));
    tables.first_rank.set(index, first_ranks.at(category));
    tables.kickers.set(index, shapes.at(category).kickers);
    tables.kicker_sets.set(index, shapes.at(category).kicker_sets);
  }
  return tables;
}();

}  // namespace perflab::poker
