#include "poker/strength.hpp"

#include <bit>

namespace perflab::poker {
namespace {

constexpr auto place_terms = [] {
  std::array<std::array<int, face_count>, fewest_cards> terms{};
  for (int nth = 1; nth <= fewest_cards; ++nth) {
    for (int face = 0; face < face_count; ++face) {
      terms[nth - 1][face] = place_term(face, nth);
    }
  }
  return terms;
}();

// The place of a set among those that can be made without the skipped faces.
int place_of(unsigned faces, unsigned skipped) {
  int place = 0;
  for (int taken = 0; faces != 0; ++taken, faces &= faces - 1) {
    const int face = std::countr_zero(faces);
    const int skipped_below = std::popcount(skipped & ((1U << face) - 1));
    place += place_terms[taken][face - skipped_below];
  }
  return place;
}

}  // namespace

Rank rank_of(Strength strength) {
  const unsigned category = strength >> (2 * face_count);
  const unsigned major = (strength >> face_count) & all_faces;
  const unsigned kickers = strength & all_faces;

  // The lowest straight's top is the five.
  const Shape& shape = shapes[category];
  const int major_place = place_of(major, 0) - (shape.kickers == 0 ? 3 : 0);

  const int place = (major_place * shape.kicker_sets) + place_of(kickers, major);
  return static_cast<Rank>(first_ranks[category] + place);
}

}  // namespace perflab::poker
