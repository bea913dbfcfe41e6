// The two signatures that all evaluators share, and the evaluators of the core.
#pragma once

#include <cstddef>
#include <span>

#include "poker/strength.hpp"

namespace perflab::poker {

// Ranks each hand together with the shared cards, such as a board. That must make 5 to 7 cards,
// which is not checked. A hand that itself holds a shared card gets no_rank. `ranks` has room for
// every hand.
using HandRanker = void (*)(CardSet shared, std::span<const CardSet> hands, std::span<Rank> ranks);

// How many of those hands beat the rival, which has 5 to 7 cards of its own. This needs only the
// order of hands, so an evaluator that finds strengths need not turn them into ranks.
using WinnerCounter = std::size_t (*)(CardSet shared, std::span<const CardSet> hands,
                                      CardSet rival);

struct Evaluator {
  HandRanker rank_hands;
  WinnerCounter count_winners;
};

Evaluator compact_evaluator();
Evaluator hash_evaluator();
Evaluator lane_evaluator();

// Makes an evaluator of a function object that gives one hand's Strength or Rank.
template <class Rate>
class OneAtATime {
 public:
  static Evaluator evaluator() { return {rank_hands, count_winners}; }

  static void rank_hands(CardSet shared, std::span<const CardSet> hands, std::span<Rank> ranks) {
    const Rate rate;
    for (std::size_t index = 0; index < hands.size(); ++index) {
      const CardSet hand = hands[index];
      ranks[index] = hand.overlaps(shared) ? no_rank : as_rank(rate(hand | shared));
    }
  }

  static std::size_t count_winners(CardSet shared, std::span<const CardSet> hands, CardSet rival) {
    const Rate rate;
    const auto to_beat = rate(rival);

    std::size_t winners = 0;
    for (const CardSet hand : hands) {
      if (!hand.overlaps(shared)) {
        winners += rate(hand | shared) > to_beat ? 1 : 0;
      }
    }
    return winners;
  }

 private:
  static Rank as_rank(Rank rank) { return rank; }
  static Rank as_rank(Strength strength) { return rank_of(strength); }
};

}  // namespace perflab::poker
