#pragma once

#include <functional>
#include <span>
#include <vector>

#include "poker/cards.hpp"

namespace perflab::poker {

// Every hand of 5 to 7 cards once, as up to three shared cards and four lower ones of its own.
struct AllHands {
  struct Batch {
    CardSet shared;
    std::size_t count = 0;
  };

  // Throws InputError for another size.
  explicit AllHands(int size);

  std::span<const CardSet> hands_of(const Batch& batch) const {
    return std::span(own).first(batch.count);
  }

  // The sets that lie below any given card are a prefix of this list.
  std::vector<CardSet> own;
  std::vector<Batch> batches;
};

using HandVisitor = std::function<void(CardSet shared, std::span<const CardSet> hands)>;

// Visits every hand of 5 to 7 cards once, in batches that suit an Evaluator: each hand is the
// shared cards and one of `hands`. Throws InputError for another size.
void for_all_hands(int size, const HandVisitor& visit);

}  // namespace perflab::poker
