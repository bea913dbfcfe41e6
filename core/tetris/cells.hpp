// Sets of cells as words. The cell (x, y) is bit 10 * y + x, with y growing upwards.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace perflab::tetris {

inline constexpr int width = 10;
inline constexpr int most_lines = 12;

// One machine word holds six lines, and two hold twelve.
using Narrow = std::uint64_t;
__extension__ using Wide = unsigned __int128;

template <class Word>
inline constexpr int lines_in = sizeof(Word) == sizeof(Narrow) ? 6 : most_lines;

// A bit for each row.
using RowSet = std::uint16_t;

inline constexpr unsigned full_row = (1U << width) - 1;

constexpr int bit_at(int x, int y) { return (width * y) + x; }

template <class Word>
constexpr Word rows_below(int y) {
  return (Word{1} << (width * y)) - 1;
}

// The same columns in every row. All cells over one full row leave a 1 at the start of each row,
// as 999999 / 999 is 001001.
template <class Word>
constexpr Word in_every_row(unsigned columns) {
  return rows_below<Word>(lines_in<Word>) / full_row * columns;
}

template <class Word>
constexpr unsigned row_of(Word cells, int y) {
  return static_cast<unsigned>(cells >> (width * y)) & full_row;
}

constexpr bool is_narrow(Wide cells) { return cells <= rows_below<Wide>(lines_in<Narrow>); }

constexpr Narrow low_word(Wide cells) { return static_cast<Narrow>(cells); }
constexpr Narrow high_word(Wide cells) { return static_cast<Narrow>(cells >> 64); }

constexpr int cell_count(Wide cells) {
  return std::popcount(low_word(cells)) + std::popcount(high_word(cells));
}

// The set must not be empty.
constexpr int lowest_bit(Narrow cells) { return std::countr_zero(cells); }
constexpr int lowest_bit(Wide cells) {
  return low_word(cells) != 0 ? lowest_bit(low_word(cells)) : 64 + lowest_bit(high_word(cells));
}

// The number of bits up to the highest that is set.
constexpr int bit_length(Narrow word) { return 64 - std::countl_zero(word); }

// The number of rows up to the highest cell.
constexpr int height_of(Narrow cells) { return (bit_length(cells) + width - 1) / width; }
constexpr int height_of(Wide cells) {
  const int high_bits = bit_length(high_word(cells));
  return high_bits == 0 ? height_of(low_word(cells)) : (64 + high_bits + width - 1) / width;
}

// A table, since baseline x86-64 has no instruction that counts bits.
inline constexpr auto row_counts = [] {
  std::array<std::uint8_t, 1U << most_lines> counts{};
  for (unsigned rows = 1; rows < counts.size(); ++rows) {
    counts[rows] = counts[rows / 2] + (rows % 2);
  }
  return counts;
}();

}  // namespace perflab::tetris
