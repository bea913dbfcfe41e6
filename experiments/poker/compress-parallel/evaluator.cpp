#include "evaluator.hpp"

#include "compress.hpp"

namespace perflab::poker {

Evaluator parallel_compress_evaluator() {
  return OneAtATime<RateUnrolled<find_flush_by_table, compress_in_parallel>>::evaluator();
}

}  // namespace perflab::poker
