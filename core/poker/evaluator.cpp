#include "poker/evaluator.hpp"

#include "poker/compact.hpp"
#include "poker/kernels/rank_in_lanes.hpp"

namespace perflab::poker {

Evaluator compact_evaluator() { return OneAtATime<RateCompactly>::evaluator(); }

Evaluator hash_evaluator() { return {plain::rank_in_lanes, plain::count_winners_in_lanes}; }

Evaluator lane_evaluator() { return {rank_in_lanes, count_winners_in_lanes}; }

}  // namespace perflab::poker
