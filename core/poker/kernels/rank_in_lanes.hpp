// A hand in each 16-bit lane. evaluator.hpp has the contracts.
#pragma once

#include "poker/evaluator.hpp"

namespace perflab::poker {

void rank_in_lanes(CardSet shared, std::span<const CardSet> hands, std::span<Rank> ranks);
std::size_t count_winners_in_lanes(CardSet shared, std::span<const CardSet> hands, CardSet rival);

// Without vectors, the perfect hash is the fastest way.
namespace plain {

void rank_in_lanes(CardSet shared, std::span<const CardSet> hands, std::span<Rank> ranks);
std::size_t count_winners_in_lanes(CardSet shared, std::span<const CardSet> hands, CardSet rival);

}  // namespace plain
}  // namespace perflab::poker
