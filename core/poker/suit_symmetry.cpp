#include "poker/suit_symmetry.hpp"

namespace perflab::poker {
namespace {

void add_subsets(CardSet chosen, CardSet from, int missing, std::vector<CardSet>& subsets) {
  if (missing == 0) {
    subsets.push_back(chosen);
    return;
  }
  for (; !from.empty(); from = from.without_first()) {
    add_subsets(chosen | CardSet(from.first()), from.without_first(), missing - 1, subsets);
  }
}

}  // namespace

Twins find_twins(const std::function<bool(int one, int other)>& may_swap) {
  Twins twins = no_twins;
  for (int suit = 1; suit < suit_count; ++suit) {
    for (int lower = suit - 1; lower >= 0 && twins.at(suit) == no_twin; --lower) {
      twins.at(suit) = may_swap(lower, suit) ? lower : no_twin;
    }
  }
  return twins;
}

SetClasses::SetClasses(CardSet deck, int size, const Twins& twins) : size_(size), twins_(twins) {
  for (int suit = 0; suit < suit_count; ++suit) {
    class_sizes_.at(suit) = 1 + (twins.at(suit) == no_twin ? 0 : class_sizes_.at(twins.at(suit)));

    starts_.at(suit).push_back(0);
    for (int cards = 0; cards <= size; ++cards) {
      add_subsets(CardSet(), CardSet::of_suit(suit, deck.faces(suit)), cards, subsets_.at(suit));
      starts_.at(suit).push_back(subsets_.at(suit).size());
    }
  }
}

}  // namespace perflab::poker
