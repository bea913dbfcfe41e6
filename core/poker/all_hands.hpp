#pragma once

#include <functional>
#include <span>

#include "poker/cards.hpp"

namespace perflab::poker {

using HandVisitor = std::function<void(CardSet shared, std::span<const CardSet> hands)>;

// Visits every hand of 5 to 7 cards once, in batches that suit an Evaluator: each hand is the
// shared cards and one of `hands`. Throws InputError for another size.
void for_all_hands(int size, const HandVisitor& visit);

}  // namespace perflab::poker
