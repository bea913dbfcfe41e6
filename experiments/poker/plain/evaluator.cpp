#include "evaluator.hpp"

#include "poker/counters.hpp"

namespace perflab::poker {
namespace {

struct RatePlainly {
  Strength operator()(CardSet hand) const {
    const Counters has = count_cards(hand);
    const Spread flush = find_flush(has);
    const Spread straights = find_straights(flush != 0 ? flush : has.present);

    Category category = Category::high_card;
    Spread major = 0;
    Spread spare = has.present;

    if (straights != 0) {
      category = flush != 0 ? Category::straight_flush : Category::straight;
      major = keep_highest(1, straights);
    } else if (flush != 0) {
      category = Category::flush;
      spare = flush;
    } else if (has.quads != 0) {
      category = Category::quads;
      major = has.quads;
    } else if (has.trips != 0 && size_of(has.pairs) > 1) {
      category = Category::full_house;
      major = keep_highest(1, has.trips);
      spare = has.pairs;
    } else if (has.trips != 0) {
      category = Category::trips;
      major = has.trips;
    } else if (has.pairs != 0) {
      category = size_of(has.pairs) > 1 ? Category::two_pair : Category::pair;
      major = keep_highest(2, has.pairs);
    }

    const Spread kickers = keep_highest(shape_of(category).kickers, spare & ~major);
    return strength_of(category, compress(major), compress(kickers));
  }
};

}  // namespace

Evaluator plain_evaluator() { return OneAtATime<RatePlainly>::evaluator(); }

}  // namespace perflab::poker
