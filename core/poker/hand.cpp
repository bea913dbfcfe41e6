#include "poker/hand.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "common/error.hpp"
#include "poker/compact.hpp"
#include "poker/rank_table.hpp"

namespace perflab::poker {
namespace {

constexpr std::array<std::string_view, face_count> face_names{
    "two",  "three", "four", "five",  "six",  "seven", "eight",
    "nine", "ten",   "jack", "queen", "king", "ace"};

void validate(CardSet hand) {
  if (!hand.without(CardSet::deck()).empty()) {
    throw InputError(fmt::format("the mask {:#x} has bits that are no cards; use 16 * suit + face",
                                 hand.mask()));
  }
  validate_hand_size(hand.size());
}

// Drops each card that the hand is as strong without, from the lowest up.
CardSet keep_five(CardSet hand) {
  const RateCompactly rate;
  const std::vector<Card> cards = hand.cards();

  for (auto card = cards.rbegin(); hand.size() > fewest_cards; ++card) {
    const CardSet rest = hand.without(CardSet(*card));
    if (rate(rest) == rate(hand)) {
      hand = rest;
    }
  }
  return hand;
}

std::string plural(Card card) {
  const std::string_view name = face_names.at(card.face);
  return fmt::format("{}{}", name, name.ends_with('x') ? "es" : "s");
}

}  // namespace

void validate_hand_size(int size) {
  if (size < fewest_cards || size > most_cards) {
    throw InputError(fmt::format("a hand has 5, 6 or 7 cards, not {}", size));
  }
}

Rank rank_hand(CardSet hand) {
  validate(hand);
  return RankTable::get().rank(hand);
}

BestFive best_five(CardSet hand) {
  validate(hand);
  const std::vector<Card> cards = keep_five(hand).cards();

  BestFive five{.rank = rank_of(RateCompactly()(hand)), .cards = {}};
  std::ranges::copy(cards, five.cards.begin());

  const auto copies = [&](Card card) { return std::ranges::count(cards, card.face, &Card::face); };
  std::ranges::stable_sort(five.cards, std::greater(), copies);

  // In the lowest straight, the ace comes last.
  const auto category = static_cast<int>(category_of(five.rank));
  if (shapes.at(category).kickers == 0 && five.rank == first_ranks.at(category)) {
    std::ranges::rotate(five.cards, five.cards.begin() + 1);
  }
  return five;
}

std::string describe(const BestFive& five) {
  const std::string_view top = face_names.at(five.cards[0].face);
  const std::string tops = plural(five.cards[0]);

  switch (category_of(five.rank)) {
    case Category::high_card:
      return fmt::format("{} high", top);
    case Category::pair:
      return fmt::format("pair of {}", tops);
    case Category::two_pair:
      return fmt::format("two pair, {} and {}", tops, plural(five.cards[2]));
    case Category::trips:
      return fmt::format("three {}", tops);
    case Category::straight:
      return fmt::format("straight, {} high", top);
    case Category::flush:
      return fmt::format("flush, {} high", top);
    case Category::full_house:
      return fmt::format("full house, {} over {}", tops, plural(five.cards[3]));
    case Category::quads:
      return fmt::format("four {}", tops);
    case Category::straight_flush:
      break;
  }
  return five.rank == best_rank ? "royal flush" : fmt::format("straight flush, {} high", top);
}

}  // namespace perflab::poker
