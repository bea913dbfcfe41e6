#include "poker/all_hands.hpp"

#include <vector>

#include "poker/hand.hpp"

namespace perflab::poker {
namespace {

// Fewer would make batches short, and the list for more would outgrow the caches.
constexpr int own_cards = 4;

// Adds `count` cards from the indices in [floor, ceiling), highest first, and visits each set with
// its lowest index. Sets of low cards come first.
template <class Visit>
void choose_cards(CardSet chosen, int count, int floor, int ceiling, const Visit& visit) {
  if (count == 0) {
    visit(chosen, ceiling);
    return;
  }
  for (int index = floor + count - 1; index < ceiling; ++index) {
    choose_cards(chosen | CardSet(Card::at(index)), count - 1, floor, index, visit);
  }
}

}  // namespace

void for_all_hands(int size, const HandVisitor& visit) {
  validate_hand_size(size);

  // The sets that lie below any given card are a prefix of this list.
  std::vector<CardSet> lowest_cards;
  choose_cards(CardSet(), own_cards, 0, deck_size,
               [&](CardSet cards, int /*lowest*/) { lowest_cards.push_back(cards); });

  choose_cards(CardSet(), size - own_cards, own_cards, deck_size, [&](CardSet shared, int lowest) {
    visit(shared, std::span(lowest_cards).first(choose(lowest, own_cards)));
  });
}

}  // namespace perflab::poker
