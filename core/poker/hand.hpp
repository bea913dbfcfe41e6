// One hand at a time, with its input checked.
#pragma once

#include <array>
#include <string>

#include "poker/rank.hpp"

namespace perflab::poker {

// Throws InputError unless a hand can have that many cards.
void validate_hand_size(int size);

// Whether the mask has 5 to 7 cards and no stray bit.
constexpr bool is_hand(CardSet cards) {
  const int size = cards.size();
  return fewest_cards <= size && size <= most_cards && cards.without(CardSet::deck()).empty();
}

// Throws InputError for what is no hand. A loop over hands that are known to be good is faster
// with RankTable::rank(), and fastest with an Engine's rank_hands().
Rank rank_hand(CardSet hand);

struct BestFive {
  Rank rank = no_rank;

  // In the order in which they decide a showdown, as in 7-7-7-K-K or 5-4-3-2-A.
  std::array<Card, fewest_cards> cards;
};

// Throws InputError for what is no hand.
BestFive best_five(CardSet hand);

// As in "full house, sevens over kings".
std::string describe(const BestFive& five);

}  // namespace perflab::poker
