// Cards as people write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "poker/cards.hpp"

namespace perflab::poker {

// Reads cards such as "AsKd", "ah, kh", "10c", "A♠" or "[Kh 4h Qc] [Js]". Throws InputError for
// anything that is no card, and for a card that stands twice.
CardSet parse_cards(std::string_view text);

// As in "As", or "AsKd" from the highest card down.
std::string to_text(Card card);
std::string to_text(CardSet cards);

// The text with plain spaces for all other kinds, and without a byte-order mark.
std::string with_plain_spaces(std::string_view text);

// Takes the parts of a card off the front of a text. A call that finds nothing takes nothing.
class CardCursor {
 public:
  explicit CardCursor(std::string_view text) : rest_(text) {}

  std::string_view rest() const { return rest_; }
  bool at_end() const { return rest_.empty(); }

  // `lower_case` also matches its capitals.
  bool take(std::string_view lower_case);

  std::optional<int> take_face();
  std::optional<Card> take_card();

 private:
  std::optional<int> take_suit();

  std::string_view rest_;
};

}  // namespace perflab::poker
