#include "poker/equity/flush_classes.hpp"

#include <algorithm>
#include <vector>

#include "poker/rank.hpp"

namespace perflab::poker {
namespace {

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

// Ways to choose cards, in ten bits for each number of them that are of one suit. Multiplying two
// such numbers combines their choices, as with polynomials.
using WaysBySuited = std::uint64_t;
constexpr int bits_of_ways = 10;

// Cards of the deck that stand for all with the same faces.
struct Draw {
  CardSet cards;
  int ways = 1;
  std::array<WaysBySuited, suit_count> by_suited{1, 1, 1, 1};

  Draw with(const Draw& other) const {
    Draw both{cards | other.cards, ways * other.ways};
    std::ranges::transform(by_suited, other.by_suited, both.by_suited.begin(), std::multiplies());
    return both;
  }

  int ways_with_at_least(int cards_of_suit, int suit) const {
    int sum = 0;
    for (int count = std::max(0, cards_of_suit); count <= board_size; ++count) {
      sum += static_cast<int>((by_suited[suit] >> (bits_of_ways * count)) % (1U << bits_of_ways));
    }
    return sum;
  }
};

class FaceDraws {
 public:
  explicit FaceDraws(CardSet deck) {
    for (int face = 0; face < face_count; ++face) {
      const CardSet copies = deck & in_every_suit(face);

      // Each face starts with another suit, so that few draws make a flush.
      CardSet cards;
      for (int turn = 0; turn < suit_count; ++turn) {
        if (const CardSet card(Card{face, (face + turn) % suit_count}); copies.overlaps(card)) {
          by_face_[face].push_back(draw_of(cards |= card, copies));
        }
      }
    }
  }

  // Adds `count` cards, once for each multiset of their faces from `face` on.
  template <class Visit>
  void for_each(int count, const Visit& visit, const Draw& so_far = {}, int face = 0) const {
    if (count == 0) {
      visit(so_far);
      return;
    }
    for (; face < face_count; ++face) {
      for (int copies = 1; copies <= std::min<int>(count, by_face_[face].size()); ++copies) {
        for_each(count - copies, visit, so_far.with(by_face_[face][copies - 1]), face + 1);
      }
    }
  }

 private:
  static Draw draw_of(CardSet cards, CardSet copies) {
    Draw draw{cards, static_cast<int>(choose(copies.size(), cards.size()))};
    for (int suit = 0; suit < suit_count; ++suit) {
      const WaysBySuited with =
          copies.faces(suit) != 0 ? choose(copies.size() - 1, cards.size() - 1) : 0;
      draw.by_suited[suit] = (with << bits_of_ways) + (draw.ways - with);
    }
    return draw;
  }

  std::array<std::vector<Draw>, face_count> by_face_;  // Of one copy, two and so on.
};

void visit_flushes(const Table& table, int suit, int missing, const BoardVisit& visit) {
  const CardSet suited = table.deck & CardSet::of_suit(suit, all_faces);
  const FaceDraws of_the_suit(suited);
  const FaceDraws of_other_suits(table.deck.without(suited));

  for (int count = std::max(0, missing); count <= table.cards_to_come(); ++count) {
    std::vector<Draw> others;
    of_other_suits.for_each(table.cards_to_come() - count,
                            [&](const Draw& draw) { others.push_back(draw); });

    of_the_suit.for_each(count, [&](const Draw& flush) {
      for (const Draw& other : others) {
        visit(flush.cards | other.cards, other.ways);
      }
    });
  }
}

bool makes_a_flush(CardSet cards, BySuit missing) {
  for (; !cards.empty(); cards = cards.without_first()) {
    --missing[cards.first().suit];
  }
  return std::ranges::min(missing) <= 0;
}

// Cards of the deck with the same faces that give nobody a flush, or none if there are no such.
CardSet without_a_flush(CardSet cards, CardSet deck, BySuit missing, CardSet chosen = {}) {
  if (cards.empty()) {
    return chosen;
  }

  CardSet found;
  for (int suit = 0; suit < suit_count && found.empty(); ++suit) {
    const CardSet card(Card{cards.first().face, suit});
    if (missing[suit] > 1 && deck.overlaps(card)) {
      --missing[suit];
      found = without_a_flush(cards.without_first(), deck.without(card), missing, chosen | card);
      ++missing[suit];
    }
  }
  return found;
}

}  // namespace

void for_each_flush_class(const Table& table, const BoardVisit& visit) {
  const BySuit missing = cards_to_a_flush(table);
  for (int suit = 0; suit < suit_count; ++suit) {
    visit_flushes(table, suit, missing[suit], visit);
  }

  FaceDraws(table.deck).for_each(table.cards_to_come(), [&](const Draw& draw) {
    int ways = draw.ways;
    for (int suit = 0; suit < suit_count; ++suit) {
      ways -= draw.ways_with_at_least(missing[suit], suit);
    }
    if (ways > 0) {
      const bool serves = !makes_a_flush(draw.cards, missing);
      visit(serves ? draw.cards : without_a_flush(draw.cards, table.deck, missing), ways);
    }
  });
}

}  // namespace perflab::poker
