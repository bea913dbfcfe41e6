#include "poker/all_hands.hpp"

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

AllHands::AllHands(int size) {
  validate_hand_size(size);

  own.reserve(choose(deck_size, own_cards));
  choose_cards(CardSet(), own_cards, 0, deck_size,
               [&](CardSet cards, int /*lowest*/) { own.push_back(cards); });
  choose_cards(CardSet(), size - own_cards, own_cards, deck_size, [&](CardSet shared, int lowest) {
    batches.push_back({shared, choose(lowest, own_cards)});
  });
}

void for_all_hands(int size, const HandVisitor& visit) {
  const AllHands all(size);
  for (const AllHands::Batch& batch : all.batches) {
    visit(batch.shared, all.hands_of(batch));
  }
}

}  // namespace perflab::poker
