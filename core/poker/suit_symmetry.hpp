// Sets of cards that differ only by suits which nothing tells apart.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <vector>

#include "poker/cards.hpp"

namespace perflab::poker {

// For each suit, the nearest lower suit that it may trade places with, or no_twin.
using Twins = std::array<int, suit_count>;
inline constexpr int no_twin = -1;
inline constexpr Twins no_twins{no_twin, no_twin, no_twin, no_twin};
inline constexpr Twins all_twins{no_twin, 0, 1, 2};

// The most sets that one set can stand for.
inline constexpr int most_images = 24;

constexpr CardSet with_suits_swapped(CardSet cards, int one, int other) {
  const Faces differing = cards.faces(one) ^ cards.faces(other);
  const CardSet changed = CardSet::of_suit(one, differing) | CardSet::of_suit(other, differing);
  return CardSet(cards.mask() ^ changed.mask());
}

Twins find_twins(const std::function<bool(int one, int other)>& may_swap);

// The sets of `size` cards from a deck, with one set for each class of mirror images. That is the
// one in which no suit comes later, in a fixed order of sets of faces, than its twin does.
class SetClasses {
 public:
  // Twins must have the same faces in the deck.
  SetClasses(CardSet deck, int size, const Twins& twins);

  // Calls visit(set, images), where `images` counts the sets that this one stands for.
  template <class Visit>
  void for_each(const Visit& visit) const {
    Picks picks{};
    pick<0>(CardSet(), size_, 1, picks, visit);
  }

 private:
  struct Pick {
    std::size_t place;

    // How many twins have this very pick, up to and with this suit.
    int repeats;
  };
  using Picks = std::array<Pick, suit_count>;

  template <int Suit, class Visit>
  void pick(CardSet set, int missing, int images, Picks& picks, const Visit& visit) const {
    constexpr bool is_last = Suit == suit_count - 1;
    const int twin = twins_[Suit];
    const Pick limit = twin == no_twin ? Pick{subsets_[Suit].size(), 0} : picks[twin];

    // As locals, these need no loading again after each visit.
    const CardSet* const subsets = subsets_[Suit].data();
    const int images_if_new = images * class_sizes_[Suit];

    for (int size = is_last ? missing : 0; size <= missing; ++size) {
      const std::size_t end = std::min(starts_[Suit][size + 1], limit.place + 1);

      for (std::size_t place = starts_[Suit][size]; place < end; ++place) {
        // Step by step, this is (suits in the class)! over each pick's (repeats)!.
        int repeats = 1;
        int all_images = images_if_new;
        if (place == limit.place) {
          repeats += limit.repeats;
          all_images /= repeats;
        }

        if constexpr (is_last) {
          visit(set | subsets[place], all_images);
        } else {
          picks[Suit] = {place, repeats};
          pick<Suit + 1>(set | subsets[place], missing - size, all_images, picks, visit);
        }
      }
    }
  }

  int size_;
  Twins twins_;

  // The suits in each suit's class, up to and with itself.
  std::array<int, suit_count> class_sizes_{};

  // Each suit's subsets in order of size, and where each size starts.
  std::array<std::vector<CardSet>, suit_count> subsets_;
  std::array<std::vector<std::size_t>, suit_count> starts_;
};

}  // namespace perflab::poker
