// The ranks of hands, and how they are laid out.
//
// A hand's best five cards have a *major* part, which names it, and *kickers*. In K-K-7-7-A, the
// major faces are the king and the seven, and the ace is the kicker. A full house's kicker is its
// pair, a straight's major face is its top, and a flush or a high card has only kickers. Then
//
//   rank = first rank of the category + place(major) * kicker_sets + place(kickers)
//
// where place() counts the sets of the same size that are lower. The kickers are counted among the
// faces that the major part leaves over.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "poker/cards.hpp"

namespace perflab::poker {

inline constexpr int fewest_cards = 5;
inline constexpr int most_cards = 7;

// From 1, for 7-5-4-3-2, to 7,462, for a royal flush. The higher rank wins.
using Rank = std::uint16_t;
inline constexpr Rank no_rank = 0;

enum class Category : std::uint8_t {
  high_card,
  pair,
  two_pair,
  trips,
  straight,
  flush,
  full_house,
  quads,
  straight_flush,
};
inline constexpr int category_count = 9;

struct Shape {
  std::string_view name;
  int major_sets;
  int kickers;
  int kicker_sets;
};

inline constexpr int straight_count = 10;
inline constexpr int unconnected_sets = choose(face_count, 5) - straight_count;

inline constexpr std::array<Shape, category_count> shapes{{
    {"high_card", 1, 5, unconnected_sets},
    {"pair", face_count, 3, choose(face_count - 1, 3)},
    {"two_pair", choose(face_count, 2), 1, face_count - 2},
    {"trips", face_count, 2, choose(face_count - 1, 2)},
    {"straight", straight_count, 0, 1},
    {"flush", 1, 5, unconnected_sets},
    {"full_house", face_count, 1, face_count - 1},
    {"quads", face_count, 1, face_count - 1},
    {"straight_flush", straight_count, 0, 1},
}};

constexpr const Shape& shape_of(Category category) { return shapes[static_cast<int>(category)]; }
constexpr std::string_view name_of(Category category) { return shape_of(category).name; }

// The first rank of each category, and then one past the last rank.
inline constexpr auto first_ranks = [] {
  std::array<Rank, category_count + 1> firsts{1};
  for (int category = 0; category < category_count; ++category) {
    const int size = shapes[category].major_sets * shapes[category].kicker_sets;
    firsts[category + 1] = static_cast<Rank>(firsts[category] + size);
  }
  return firsts;
}();

inline constexpr Rank best_rank = first_ranks.back() - 1;
static_assert(best_rank == 7462);

constexpr Category category_of(Rank rank) {
  int category = category_count - 1;
  while (category > 0 && rank < first_ranks[category]) {
    --category;
  }
  return static_cast<Category>(category);
}

// What the `nth` lowest face of a set adds to the set's place: the sets of n faces below that face.
// Five kickers are never a straight, so the fifth takes off the straights below: one for each lower
// top from the six up, and for an ace also 5-4-3-2-A.
constexpr int place_term(int face, int nth) {
  const int lower_sets = static_cast<int>(choose(face, nth));
  if (nth < 5 || face < 4) {
    return lower_sets;
  }
  return lower_sets - (face - 4) - (face == ace ? 1 : 0);
}

}  // namespace perflab::poker
