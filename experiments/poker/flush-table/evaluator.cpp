#include "evaluator.hpp"

#include "flush.hpp"

namespace perflab::poker {

Evaluator flush_table_evaluator() {
  return OneAtATime<RateUnrolled<find_flush_by_table, compress>>::evaluator();
}

}  // namespace perflab::poker
