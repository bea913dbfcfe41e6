// A hand's value as the evaluators without tables find it.
#pragma once

#include <cstdint>

#include "poker/rank.hpp"

namespace perflab::poker {

// The category, the major faces and the kickers in one word. Strengths compare as ranks do, but
// leave gaps.
using Strength = std::uint32_t;

constexpr Strength strength_of(Category category, Faces major, Faces kickers) {
  return (static_cast<Strength>(category) << (2 * face_count)) | (Strength{major} << face_count) |
         kickers;
}

Rank rank_of(Strength strength);

}  // namespace perflab::poker
