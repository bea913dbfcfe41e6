#pragma once

#include <cstdint>
#include <span>

#include "common/random.hpp"
#include "mastermind/rules.hpp"

namespace perflab::mastermind {

// Names a set of secrets by the XOR of its members' random keys. With 128 bits, the chance that
// any two of a billion sets share a name is below 1 in 10^20.
struct SetKey {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  static constexpr SetKey drawn_from(Random& random) {
    return {.low = random.next(), .high = random.next()};
  }

  constexpr SetKey& operator^=(const SetKey& other) {
    low ^= other.low;
    high ^= other.high;
    return *this;
  }

  bool operator==(const SetKey&) const = default;
};

// The key of the set once its pegs and its colours are put in a standard order.
//
// Rearranging pegs and colours changes no reply, so it changes no cost. Sets with the same key
// are always rearrangements of each other. The reverse nearly always holds: the order comes from
// how often each colour stands at each peg, and a tie there can only lose a match.
SetKey canonical_key(std::span<const Code> secrets, const Rules& rules, std::uint64_t seed);

}  // namespace perflab::mastermind
