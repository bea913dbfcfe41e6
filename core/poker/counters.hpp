// Hands as two-bit counters, which the evaluators without tables share.
//
// Each face has two bits of a word, and a card is a one in the lower of them. Adding cards then
// counts the copies of each face. Four copies would carry into the next face, so one copy of each
// is taken off again:
//
//                     A  K  Q  J
//   A-A-A-K-K-J      11 10 00 01    the sum
//                    01 01 00 01    present
//                    10 01 00 00    the sum less present: 01 is a pair, 10 trips and 11 quads
#pragma once

#include <array>
#include <cstdint>

#include "poker/strength.hpp"

namespace perflab::poker {

// A set of faces, each as the lower bit of its counter.
using Spread = std::uint32_t;
inline constexpr Spread every_counter = 0x155'5555;

constexpr Spread spread(int face) { return Spread{1} << (2 * face); }

struct Counters {
  std::array<Spread, suit_count> of_suit{};
  std::array<int, suit_count> suit_sizes{};

  // The faces with at least one copy, and at least two, three and four.
  Spread present = 0;
  Spread pairs = 0;
  Spread trips = 0;
  Spread quads = 0;
};

inline Counters count_cards(CardSet hand) {
  Counters counters;
  for (; !hand.empty(); hand = hand.without_first()) {
    const Card card = hand.first();
    counters.of_suit[card.suit] += spread(card.face);
    ++counters.suit_sizes[card.suit];
  }

  const auto [clubs, diamonds, hearts, spades] = counters.of_suit;
  counters.present = clubs | diamonds | hearts | spades;
  const std::uint32_t further_copies = clubs + diamonds + hearts + spades - counters.present;

  const Spread low_bits = further_copies & every_counter;
  const Spread high_bits = (further_copies >> 1) & every_counter;
  counters.pairs = low_bits | high_bits;
  counters.trips = high_bits;
  counters.quads = low_bits & high_bits;
  return counters;
}

constexpr Spread without_lowest(Spread faces) { return faces & (faces - 1); }

inline int size_of(Spread faces) {
  int size = 0;
  for (; faces != 0; faces = without_lowest(faces)) {
    ++size;
  }
  return size;
}

inline Spread keep_highest(int count, Spread faces) {
  for (int size = size_of(faces); size > count; --size) {
    faces = without_lowest(faces);
  }
  return faces;
}

// The faces of a suit with five cards or more, or none.
inline Spread find_flush(const Counters& counters) {
  for (int suit = 0; suit < suit_count; ++suit) {
    if (counters.suit_sizes[suit] >= 5) {
      return counters.of_suit[suit];
    }
  }
  return 0;
}

// Moves every face up by one, and puts a copy of the ace below the deuce.
constexpr Spread with_low_ace(Spread faces) { return (faces << 2) | (faces >> (2 * ace)); }

// The faces that are the top of five in a row.
inline Spread find_straights(Spread faces) {
  Spread tops = with_low_ace(faces);
  for (int length = 1; length < 5; ++length) {
    tops &= tops << 2;
  }
  return tops >> 2;
}

// Packs 26 bits of counters into 13, so that two sets and a category fit one word.
inline Faces compress(Spread faces) {
  unsigned packed = 0;
  for (int face = 0; faces != 0; ++face, faces >>= 2) {
    packed |= (faces & 1) << face;
  }
  return static_cast<Faces>(packed);
}

}  // namespace perflab::poker
