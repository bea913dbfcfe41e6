#include "evaluator.hpp"

#include "../compress-parallel/compress.hpp"
#include "common/instruction_set.hpp"

namespace perflab::poker {
namespace {

#ifdef __x86_64__
// The intrinsic needs the whole evaluator compiled for BMI2, which would change other code too.
inline Faces compress_by_pext(Spread faces) {
  Spread packed = 0;
  asm("pext %2, %1, %0" : "=r"(packed) : "r"(faces), "r"(every_counter));
  return static_cast<Faces>(packed);
}
#else
inline Faces compress_by_pext(Spread faces) { return compress_in_parallel(faces); }
#endif

// Highway's AVX2 target includes BMI2.
Evaluator for_this_processor() {
  if (instruction_set() >= InstructionSet::avx2) {
    return OneAtATime<RateUnrolled<find_flush_by_table, compress_by_pext>>::evaluator();
  }
  return OneAtATime<RateUnrolled<find_flush_by_table, compress_in_parallel>>::evaluator();
}

void rank_hands(CardSet shared, std::span<const CardSet> hands, std::span<Rank> ranks) {
  for_this_processor().rank_hands(shared, hands, ranks);
}

std::size_t count_winners(CardSet shared, std::span<const CardSet> hands, CardSet rival) {
  return for_this_processor().count_winners(shared, hands, rival);
}

}  // namespace

Evaluator pext_evaluator() { return {rank_hands, count_winners}; }

}  // namespace perflab::poker
