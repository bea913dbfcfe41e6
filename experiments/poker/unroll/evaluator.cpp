#include "evaluator.hpp"

#include "rate.hpp"

namespace perflab::poker {

Evaluator unrolled_evaluator() {
  return OneAtATime<RateUnrolled<find_flush_unrolled, compress>>::evaluator();
}

}  // namespace perflab::poker
