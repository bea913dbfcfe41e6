#include "evaluator.hpp"

#include <utility>

#include "../flush-table/flush.hpp"

namespace perflab::poker {
namespace {

// A face's bit stands at twice the face, so it moves down by the face.
template <int... Face>
Faces move_each(Spread faces, std::integer_sequence<int, Face...> /*every_face*/) {
  return (((faces >> Face) & (1U << Face)) | ...);
}

inline Faces compress_unrolled(Spread faces) {
  return move_each(faces, std::make_integer_sequence<int, face_count>());
}

}  // namespace

Evaluator unrolled_compress_evaluator() {
  return OneAtATime<RateUnrolled<find_flush_by_table, compress_unrolled>>::evaluator();
}

}  // namespace perflab::poker
