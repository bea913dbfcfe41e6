// The rules of poker as one loop: the first category that a hand can fill is its own.
#pragma once

#include "poker/counters.hpp"

namespace perflab::poker {

struct RateCompactly {
  struct Recipe {
    Category category;
    int major_size;
    Spread major_from;
    Spread kickers_from;
  };

  Strength operator()(CardSet hand) const {
    const Counters has = count_cards(hand);
    const Spread flush = find_flush(has);

    const std::array<Recipe, category_count> recipes{{
        {Category::straight_flush, 1, find_straights(flush), 0},
        {Category::quads, 1, has.quads, has.present},
        {Category::full_house, 1, has.trips, has.pairs},
        {Category::flush, 0, 0, flush},
        {Category::straight, 1, find_straights(has.present), 0},
        {Category::trips, 1, has.trips, has.present},
        {Category::two_pair, 2, has.pairs, has.present},
        {Category::pair, 1, has.pairs, has.present},
        {Category::high_card, 0, 0, has.present},
    }};

    for (const Recipe& recipe : recipes) {
      const int kickers_needed = shape_of(recipe.category).kickers;
      const Spread major = keep_highest(recipe.major_size, recipe.major_from);
      const Spread kickers = keep_highest(kickers_needed, recipe.kickers_from & ~major);

      if (size_of(major) == recipe.major_size && size_of(kickers) == kickers_needed) {
        return strength_of(recipe.category, compress(major), compress(kickers));
      }
    }
    return 0;
  }
};

}  // namespace perflab::poker
