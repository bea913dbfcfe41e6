#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "mastermind/byte_matrix.hpp"
#include "mastermind/rules.hpp"

namespace perflab::mastermind {

// Codes as columns, with one byte for each code, which a vector scores side by side.
class CodeColumns {
 public:
  // Makes room for this many codes, all of which must then be set. It reuses the memory.
  void restart(const Rules& rules, std::size_t size, Alignment alignment) {
    pegs_ = rules.pegs;
    size_ = size;
    stride_ = ByteMatrix::stride_for(size, alignment);

    const std::size_t bytes = (rules.pegs + rules.colors) * stride_;
    if (capacity_ < bytes) {
      capacity_ = bytes;
      bytes_ = AlignedBytes(capacity_);
    }
    std::memset(bytes_.data() + (pegs_ * stride_), 0, rules.colors * stride_);
  }

  void set(std::size_t place, const Codeword& codeword) {
    std::uint8_t* const bytes = bytes_.data() + place;
    const std::size_t stride = stride_;
    const int pegs = pegs_;
    const Code code = codeword.code;

    for (int peg = 0; peg < pegs; ++peg) {
      const int color = code.color_at(peg);
      bytes[peg * stride] = static_cast<std::uint8_t>(color);
      bytes[(pegs + color - 1) * stride] = codeword.counts[color];
    }
  }

  std::size_t size() const { return size_; }
  int pegs() const { return pegs_; }

  // Every code's colour at one peg, and every code's count of one colour.
  const std::uint8_t* peg_column(int peg) const { return bytes_.data() + (peg * stride_); }
  const std::uint8_t* color_column(int color) const { return peg_column(pegs_ + color - 1); }

 private:
  int pegs_ = 0;
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  std::size_t capacity_ = 0;
  AlignedBytes bytes_;
};

}  // namespace perflab::mastermind
