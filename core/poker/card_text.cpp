#include "poker/card_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "common/error.hpp"
#include "common/text.hpp"

namespace perflab::poker {
namespace {

constexpr std::string_view face_letters = "23456789tjqka";
constexpr int ten = 8;

// The first spelling is the one that is written.
constexpr std::array<std::array<std::string_view, 3>, suit_count> suit_spellings{{
    {"c", "♣", "♧"},
    {"d", "♦", "♢"},
    {"h", "♥", "♡"},
    {"s", "♠", "♤"},
}};

// Phones put one of these after a suit's symbol.
constexpr std::array<std::string_view, 2> variation_selectors{"\uFE0E", "\uFE0F"};

constexpr std::array<std::string_view, 5> other_spaces{"\t", "\r", "\n", "\u00A0", "\uFEFF"};

}  // namespace

bool CardCursor::take(std::string_view lower_case) {
  const auto matches = [](char wanted, char found) {
    return wanted == static_cast<char>(std::tolower(static_cast<unsigned char>(found)));
  };
  if (!std::ranges::equal(lower_case, rest_.substr(0, lower_case.size()), matches)) {
    return false;
  }

  rest_.remove_prefix(lower_case.size());
  return true;
}

std::optional<int> CardCursor::take_face() {
  for (int face = 0; face < face_count; ++face) {
    if (take(face_letters.substr(face, 1))) {
      return face;
    }
  }
  return take("10") ? std::optional(ten) : std::nullopt;
}

std::optional<int> CardCursor::take_suit() {
  const auto take_text = [this](std::string_view text) { return take(text); };

  for (int suit = 0; suit < suit_count; ++suit) {
    if (std::ranges::any_of(suit_spellings.at(suit), take_text)) {
      std::ranges::for_each(variation_selectors, take_text);
      return suit;
    }
  }
  return std::nullopt;
}

std::optional<Card> CardCursor::take_card() {
  CardCursor ahead = *this;
  const std::optional<int> face = ahead.take_face();
  const std::optional<int> suit = ahead.take_suit();
  if (!face || !suit) {
    return std::nullopt;
  }

  *this = ahead;
  return Card{*face, *suit};
}

std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto starts_text = [text](std::string_view space) { return text.starts_with(space); };
    const auto* const space = std::ranges::find_if(other_spaces, starts_text);
    const bool is_space = space != other_spaces.end();

    plain += is_space ? ' ' : text.front();
    text.remove_prefix(is_space ? space->size() : 1);
  }
  return plain;
}

CardSet parse_cards(std::string_view text) {
  const std::string plain = with_plain_spaces(text);
  CardCursor cursor(plain);

  CardSet cards;
  while (!cursor.at_end()) {
    if (cursor.take(" ") || cursor.take(",") || cursor.take("[") || cursor.take("]")) {
      continue;
    }

    const std::optional<Card> card = cursor.take_card();
    if (!card) {
      const std::string_view word = cursor.rest().substr(0, cursor.rest().find_first_of(" ,"));
      throw InputError(fmt::format(
          "cannot read a card at {}; write a face (2-9, T, J, Q, K, A) and a suit (c, d, h, s)",
          quote(word)));
    }
    if (cards.overlaps(CardSet(*card))) {
      throw InputError(fmt::format("the card {} is given twice; change one", to_text(*card)));
    }
    cards |= CardSet(*card);
  }
  return cards;
}

std::string to_text(Card card) {
  const auto face = static_cast<char>(std::toupper(face_letters.at(card.face)));
  return fmt::format("{}{}", face, suit_spellings.at(card.suit).front());
}

std::string to_text(CardSet cards) {
  std::string text;
  for (const Card card : cards.cards()) {
    text += to_text(card);
  }
  return text;
}

}  // namespace perflab::poker
