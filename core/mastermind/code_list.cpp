#include "mastermind/code_list.hpp"

#include <limits>
#include <stdexcept>

namespace perflab::mastermind {
namespace {

constexpr std::size_t record_size = sizeof(ColorCounts) + sizeof(std::uint64_t) + sizeof(Code);

// Copies one member of every codeword to `next`, and moves `next` to the following field.
template <class Value>
Field<Value> lay_out(Value Codeword::* member, std::span<const Codeword> codewords,
                     Alignment alignment, std::uint8_t*& next) {
  std::uint8_t* const first = next;
  std::size_t stride = sizeof(Value);

  if (alignment == Alignment::columns_64) {
    next += round_up(codewords.size() * sizeof(Value), cache_line);
  } else {
    stride = alignment == Alignment::packed ? record_size : round_up(record_size, 16);
    next += sizeof(Value);
  }

  for (const Codeword& codeword : codewords) {
    std::memcpy(first + (codeword.index * stride), &(codeword.*member), sizeof(Value));
  }
  return {.first = first, .stride = stride};
}

}  // namespace

CodeList::CodeList(const Rules& rules, std::span<const Code> codes, Alignment alignment)
    : pegs_(rules.pegs), alignment_(alignment) {
  if (codes.size() > std::size_t{std::numeric_limits<CodeIndex>::max()} + 1) {
    throw std::length_error("too many codes for a CodeList");
  }

  codewords_.reserve(codes.size());
  for (const Code code : codes) {
    codewords_.emplace_back(code, static_cast<CodeIndex>(codewords_.size()));
  }

  lay_out_fields();
  columns_.restart(rules, size(), alignment);
  for (const Codeword& codeword : codewords_) {
    columns_.set(codeword.index, codeword);
  }
}

void CodeList::lay_out_fields() {
  field_bytes_ = AlignedBytes(round_up(size(), cache_line) * round_up(record_size, 16));

  std::uint8_t* next = field_bytes_.data();
  fields_.counts = lay_out(&Codeword::counts, codewords_, alignment_, next);
  fields_.nibble_counts = lay_out(&Codeword::nibble_counts, codewords_, alignment_, next);
  fields_.codes = lay_out(&Codeword::code, codewords_, alignment_, next);
}

}  // namespace perflab::mastermind
