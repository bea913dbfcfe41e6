// Sets of squares. Square n is bit n, and squares run row by row from the bottom left.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>

namespace perflab::snake {

using Square = std::uint16_t;

template <class Bits>
concept Bitboard = requires(const Bits bits, Square square, int count) {
  { Bits::capacity } -> std::convertible_to<int>;
  { Bits::only(square) } -> std::same_as<Bits>;
  { bits.has(square) } -> std::same_as<bool>;
  { bits.any() } -> std::same_as<bool>;
  { bits.lowest() } -> std::same_as<Square>;
  { bits.count() } -> std::same_as<int>;
  { bits.without(bits) } -> std::same_as<Bits>;
  { (bits | bits) & bits } -> std::same_as<Bits>;
  { (bits << count) >> count } -> std::same_as<Bits>;
};

// An array of 64-bit words.
template <int Count>
class Words {
 public:
  static constexpr int capacity = 64 * Count;

  static Words only(Square square) {
    static constexpr auto singles = make_singles();
    return singles[square];
  }

  bool has(Square square) const { return ((words_[square / 64] >> (square % 64)) & 1) != 0; }

  bool any() const {
    std::uint64_t all = 0;
    for (const std::uint64_t word : words_) {
      all |= word;
    }
    return all != 0;
  }

  // The set must not be empty.
  Square lowest() const {
    int index = 0;
    while (index + 1 < Count && words_[index] == 0) {
      ++index;
    }
    return (64 * index) + std::countr_zero(words_[index]);
  }

  int count() const {
    int total = 0;
    for (const std::uint64_t word : words_) {
      total += std::popcount(word);
    }
    return total;
  }

  Words without(Words other) const {
    for (int index = 0; index < Count; ++index) {
      other.words_[index] = words_[index] & ~other.words_[index];
    }
    return other;
  }

  Words operator|(Words other) const {
    for (int index = 0; index < Count; ++index) {
      other.words_[index] |= words_[index];
    }
    return other;
  }

  Words operator&(Words other) const {
    for (int index = 0; index < Count; ++index) {
      other.words_[index] &= words_[index];
    }
    return other;
  }

  // The carry is shifted in two steps, since one of 64 places would be undefined.
  Words operator<<(int places) const {
    Words result;
    for (int index = 0; index < Count; ++index) {
      const int source = index - (places / 64);
      const std::uint64_t carry = (word_or_zero(source - 1) >> 1) >> (63 - (places % 64));
      result.words_[index] = (word_or_zero(source) << (places % 64)) | carry;
    }
    return result;
  }

  Words operator>>(int places) const {
    Words result;
    for (int index = 0; index < Count; ++index) {
      const int source = index + (places / 64);
      const std::uint64_t carry = (word_or_zero(source + 1) << 1) << (63 - (places % 64));
      result.words_[index] = (word_or_zero(source) >> (places % 64)) | carry;
    }
    return result;
  }

 private:
  static constexpr auto make_singles() {
    std::array<Words, capacity> table;
    for (int square = 0; square < capacity; ++square) {
      table[square].words_[square / 64] = std::uint64_t{1} << (square % 64);
    }
    return table;
  }

  std::uint64_t word_or_zero(int index) const {
    return index >= 0 && index < Count ? words_[index] : 0;
  }

  std::array<std::uint64_t, Count> words_{};
};

// One unsigned integer of 128 bits.
template <class Integer>
class WideInteger {
 public:
  static constexpr int capacity = 128;

  WideInteger() = default;

  static WideInteger only(Square square) { return WideInteger(Integer(1) << square); }

  bool has(Square square) const { return (*this & only(square)).any(); }
  bool any() const { return value_ != 0; }
  int count() const { return std::popcount(low()) + std::popcount(high()); }

  Square lowest() const {
    return low() != 0 ? std::countr_zero(low()) : 64 + std::countr_zero(high());
  }

  WideInteger without(const WideInteger& other) const {
    return WideInteger(value_ & ~other.value_);
  }
  WideInteger operator|(const WideInteger& other) const {
    return WideInteger(value_ | other.value_);
  }
  WideInteger operator&(const WideInteger& other) const {
    return WideInteger(value_ & other.value_);
  }
  WideInteger operator<<(int places) const { return WideInteger(value_ << places); }
  WideInteger operator>>(int places) const { return WideInteger(value_ >> places); }

 private:
  explicit WideInteger(const Integer& value) : value_(value) {}

  std::uint64_t low() const { return static_cast<std::uint64_t>(value_ & ~std::uint64_t{0}); }
  std::uint64_t high() const { return static_cast<std::uint64_t>(value_ >> 64); }

  Integer value_ = 0;
};

using WordPair = Words<2>;
using NativeInteger = WideInteger<__uint128_t>;

}  // namespace perflab::snake
