#pragma once

#include <functional>
#include <span>

#include "poker/evaluator.hpp"

namespace perflab::poker {

// Each hand is the shared cards and one of `hands`. The ranks are valid only during the call.
using RankVisitor = std::function<void(CardSet shared, std::span<const CardSet> hands,
                                       std::span<const Rank> ranks)>;

// Visits every hand of 5 to 7 cards once, with its rank. Throws InputError for another size.
void for_all_ranks(const Evaluator& evaluator, int size, const RankVisitor& visit);

}  // namespace perflab::poker
