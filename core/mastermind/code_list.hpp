#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

#include "mastermind/byte_matrix.hpp"
#include "mastermind/code.hpp"
#include "mastermind/code_columns.hpp"
#include "mastermind/rules.hpp"

namespace perflab::mastermind {

// One field of every code in a list, wherever the alignment has put it.
template <class Value>
struct Field {
  const std::uint8_t* first = nullptr;
  std::size_t stride = 0;

  const std::uint8_t* address(std::size_t index) const { return first + (index * stride); }

  Value operator[](std::size_t index) const {
    Value value;
    std::memcpy(&value, address(index), sizeof value);
    return value;
  }
};

// The fields that a scorer reads when it takes one code at a time.
struct CodeFields {
  Field<ColorCounts> counts;
  Field<std::uint64_t> nibble_counts;
  Field<Code> codes;
};

// Codes, laid out for the scorers: as fields, and as columns with one byte for each code.
class CodeList {
 public:
  // Takes at most as many codes as CodeIndex can number.
  CodeList(const Rules& rules, std::span<const Code> codes, Alignment alignment);

  std::size_t size() const { return codewords_.size(); }
  int pegs() const { return pegs_; }
  Alignment alignment() const { return alignment_; }

  const Codeword& operator[](std::size_t index) const { return codewords_[index]; }
  const CodeFields& fields() const { return fields_; }
  const CodeColumns& columns() const { return columns_; }

 private:
  void lay_out_fields();

  int pegs_;
  Alignment alignment_;
  std::vector<Codeword> codewords_;
  AlignedBytes field_bytes_;
  CodeFields fields_;
  CodeColumns columns_;
};

}  // namespace perflab::mastermind
