// The evaluator of this rung and the next four, which each replace one of its two steps.
#pragma once

#include "poker/counters.hpp"

namespace perflab::poker {

inline Spread find_flush_unrolled(const Counters& counters) {
  if (counters.suit_sizes[0] >= 5) {
    return counters.of_suit[0];
  }
  if (counters.suit_sizes[1] >= 5) {
    return counters.of_suit[1];
  }
  if (counters.suit_sizes[2] >= 5) {
    return counters.of_suit[2];
  }
  return counters.suit_sizes[3] >= 5 ? counters.of_suit[3] : 0;
}

inline Spread find_straights_unrolled(Spread faces) {
  const Spread ones = with_low_ace(faces);
  const Spread twos = ones & (ones << 2);
  const Spread fours = twos & (twos << 4);
  const Spread fives = fours & (ones << 8);
  return fives >> 2;
}

template <Spread (*FindFlush)(const Counters&), Faces (*Compress)(Spread)>
struct RateUnrolled {
  static Strength finish(Category category, Spread major, Spread spare) {
    const Spread kickers = keep_highest(shape_of(category).kickers, spare & ~major);
    return strength_of(category, Compress(major), Compress(kickers));
  }

  Strength operator()(CardSet hand) const {
    const Counters has = count_cards(hand);

    // Five faces leave too few cards for a full house or quads.
    if (const Spread flush = FindFlush(has); flush != 0) {
      const Spread straights = find_straights_unrolled(flush);
      return straights != 0 ? finish(Category::straight_flush, keep_highest(1, straights), 0)
                            : finish(Category::flush, 0, flush);
    }
    if (const Spread straights = find_straights_unrolled(has.present); straights != 0) {
      return finish(Category::straight, keep_highest(1, straights), 0);
    }

    if (has.pairs == 0) {
      return finish(Category::high_card, 0, has.present);
    }
    if (has.quads != 0) {
      return finish(Category::quads, has.quads, has.present);
    }
    if (without_lowest(has.pairs) == 0) {
      return has.trips != 0 ? finish(Category::trips, has.trips, has.present)
                            : finish(Category::pair, has.pairs, has.present);
    }
    return has.trips != 0 ? finish(Category::full_house, keep_highest(1, has.trips), has.pairs)
                          : finish(Category::two_pair, keep_highest(2, has.pairs), has.present);
  }
};

}  // namespace perflab::poker
