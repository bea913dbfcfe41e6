#include "poker/equity/flush_classes.hpp"

#include <algorithm>
#include <optional>

#include "poker/rank.hpp"

namespace perflab::poker {
namespace {

using Visit = std::function<void(CardSet, int)>;
using BySuit = std::array<int, suit_count>;

constexpr CardSet in_every_suit(int face) { return CardSet(0x0001'0001'0001'0001ULL << face); }

// How many more cards of each suit give some player a flush.
BySuit cards_to_a_flush(const Table& table) {
  BySuit missing{};
  for (int suit = 0; suit < suit_count; ++suit) {
    int most = 0;
    for (const Seat& seat : table.seats) {
      most = std::max(most, std::popcount((seat.holes.front() | table.board).faces(suit)));
    }
    missing[suit] = fewest_cards - most;
  }
  return missing;
}

// Adds `count` cards of the deck, once for each multiset of their faces from `face` on.
template <class Done>
void add_faces(CardSet chosen, int ways, CardSet deck, int face, int count, const Done& done) {
  if (count == 0) {
    done(chosen, ways);
    return;
  }

  for (; face < face_count; ++face) {
    CardSet left = deck & in_every_suit(face);
    const int available = left.size();
    CardSet more = chosen;
    for (int copies = 1; copies <= std::min(count, available); ++copies) {
      more |= CardSet(left.first());
      left = left.without_first();
      const auto choices = static_cast<int>(choose(available, copies));
      add_faces(more, ways * choices, deck, face + 1, count - copies, done);
    }
  }
}

struct Class {
  CardSet cards;
  int size = 0;
};

void visit_flushes(const Table& table, int suit, int missing, const Visit& visit) {
  const CardSet suited = table.deck & CardSet::of_suit(suit, all_faces);

  for (int count = std::max(0, missing); count <= table.cards_to_come(); ++count) {
    std::vector<Class> others;
    add_faces(CardSet(), 1, table.deck.without(suited), 0, table.cards_to_come() - count,
              [&](CardSet cards, int ways) { others.push_back({cards, ways}); });

    add_faces(CardSet(), 1, suited, 0, count, [&](CardSet flush, int /*ways*/) {
      for (const Class& other : others) {
        visit(flush | other.cards, other.size);
      }
    });
  }
}

// The boards with the faces of these cards that give somebody a flush in this suit.
int ways_to_a_flush(CardSet cards, CardSet deck, int suit, int missing) {
  // Entry k counts the ways with k cards of the suit.
  std::array<int, board_size + 1> ways{1};
  while (!cards.empty()) {
    const CardSet copies = in_every_suit(cards.first().face);
    const int wanted = (cards & copies).size();
    const int suited = (deck & copies).faces(suit) != 0 ? 1 : 0;
    const int others = (deck & copies).size() - suited;
    const auto without = static_cast<int>(choose(others, wanted));
    const int with = suited * static_cast<int>(choose(others, wanted - 1));

    for (int count = board_size; count >= 0; --count) {
      ways[count] = (ways[count] * without) + (count > 0 ? ways[count - 1] * with : 0);
    }
    cards = cards.without(copies);
  }

  int sum = 0;
  for (int count = std::max(0, missing); count <= board_size; ++count) {
    sum += ways[count];
  }
  return sum;
}

// Cards of the deck with the same faces that give nobody a flush.
std::optional<CardSet> without_a_flush(CardSet cards, CardSet deck, BySuit missing) {
  if (cards.empty()) {
    return CardSet();
  }

  for (int suit = 0; suit < suit_count; ++suit) {
    const CardSet card(Card{cards.first().face, suit});
    if (missing[suit] > 1 && deck.overlaps(card)) {
      --missing[suit];
      if (const auto rest = without_a_flush(cards.without_first(), deck.without(card), missing)) {
        return *rest | card;
      }
      ++missing[suit];
    }
  }
  return std::nullopt;
}

}  // namespace

void for_each_flush_class(const Table& table, const Visit& visit) {
  const BySuit missing = cards_to_a_flush(table);
  for (int suit = 0; suit < suit_count; ++suit) {
    visit_flushes(table, suit, missing[suit], visit);
  }

  add_faces(CardSet(), 1, table.deck, 0, table.cards_to_come(), [&](CardSet cards, int ways) {
    for (int suit = 0; suit < suit_count; ++suit) {
      ways -= ways_to_a_flush(cards, table.deck, suit, missing[suit]);
    }
    if (ways > 0) {
      visit(without_a_flush(cards, table.deck, missing).value(), ways);
    }
  });
}

}  // namespace perflab::poker
