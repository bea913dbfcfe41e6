#pragma once

#include <cstddef>
#include <cstdint>

#include "common/aligned_bytes.hpp"

namespace perflab::mastermind {

// The `alignment` slot: how codes and rows of scores lie in memory.
enum class Alignment : std::uint8_t {
  packed,      // Records and rows follow each other without padding.
  aligned_16,  // Each record and each row starts on a multiple of 16 bytes.
  columns_64,  // Each field has its own column. Columns and rows start on a cache line.
};

// Rows of bytes, spaced as the alignment asks. A vector load may run past any row's end.
class ByteMatrix {
 public:
  ByteMatrix() = default;
  ByteMatrix(std::size_t rows, std::size_t width, Alignment alignment)
      : rows_(rows), stride_(stride_for(width, alignment)), bytes_(rows * stride_) {}

  std::size_t rows() const { return rows_; }
  std::size_t stride() const { return stride_; }

  std::uint8_t* row(std::size_t index) { return bytes_.data() + (index * stride_); }
  const std::uint8_t* row(std::size_t index) const { return bytes_.data() + (index * stride_); }

  static constexpr std::size_t stride_for(std::size_t width, Alignment alignment) {
    switch (alignment) {
      case Alignment::packed:
        return width;
      case Alignment::aligned_16:
        return round_up(width, 16);
      case Alignment::columns_64:
        // An odd number of lines keeps the rows from competing for the same cache sets.
        return round_up(width, cache_line) | cache_line;
    }
    return width;
  }

 private:
  std::size_t rows_ = 0;
  std::size_t stride_ = 0;
  AlignedBytes bytes_;
};

}  // namespace perflab::mastermind
