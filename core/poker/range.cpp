#include "poker/range.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <vector>

#include "common/error.hpp"
#include "common/text.hpp"
#include "poker/card_text.hpp"

namespace perflab::poker {
namespace {

using Holes = std::vector<CardSet>;

enum class Suits : std::uint8_t { any, same, different };

// Such as QQ, AKs or AK.
struct Kind {
  int high;
  int low;
  Suits suits;

  bool is_pair() const { return high == low; }
};

// Why a term cannot be read, and how to mend it.
struct BadTerm {
  std::string advice = "write terms such as AhKh, QQ, AKs, AKo, 22+, A2s+, 99-22 or random";
};

void add_kind(Kind kind, Holes& holes) {
  for (int high_suit = 0; high_suit < suit_count; ++high_suit) {
    for (int low_suit = 0; low_suit < (kind.is_pair() ? high_suit : suit_count); ++low_suit) {
      const Suits suits = high_suit == low_suit ? Suits::same : Suits::different;
      if (kind.suits == Suits::any || kind.suits == suits) {
        holes.push_back(CardSet(Card{kind.high, high_suit}) | CardSet(Card{kind.low, low_suit}));
      }
    }
  }
}

Kind read_kind(CardCursor& cursor) {
  const std::optional<int> first = cursor.take_face();
  const std::optional<int> second = cursor.take_face();
  if (!first || !second) {
    throw BadTerm();
  }

  Kind kind{std::max(*first, *second), std::min(*first, *second), Suits::any};
  if (cursor.take("s")) {
    kind.suits = Suits::same;
  } else if (cursor.take("o")) {
    kind.suits = Suits::different;
  }

  if (kind.is_pair() && kind.suits == Suits::same) {
    throw BadTerm{"a pair cannot be suited, so drop the s"};
  }
  return kind;
}

// Either the kicker moves, as in AQs-A8s, or both faces do, as in 99-22 and 76s-32s.
Holes holes_between(Kind one, Kind other) {
  const auto [lowest, highest] =
      std::minmax(one, other, [](Kind left, Kind right) { return left.low < right.low; });
  const bool both_move = lowest.high - lowest.low == highest.high - highest.low;
  const bool kicker_moves = lowest.high == highest.high && !highest.is_pair();
  if (lowest.suits != highest.suits || !(both_move || kicker_moves)) {
    throw BadTerm{"give both ends the same s or o, and the same gap (76s-32s) or top (AQs-A8s)"};
  }

  Holes holes;
  for (Kind kind = lowest; kind.low <= highest.low; ++kind.low) {
    add_kind(kind, holes);
    kind.high += both_move ? 1 : 0;
  }
  return holes;
}

Holes read_kinds(CardCursor& cursor) {
  const Kind first = read_kind(cursor);

  Kind last = first;
  if (cursor.take("+")) {
    last.high = first.is_pair() ? ace : first.high;
    last.low = first.is_pair() ? ace : first.high - 1;
  } else if (cursor.take("-") || cursor.take("–")) {
    last = read_kind(cursor);
  }
  return holes_between(first, last);
}

Holes read_holes(CardCursor& cursor) {
  if (cursor.take("random")) {
    Holes holes;
    for (int high = 0; high < face_count; ++high) {
      for (int low = 0; low <= high; ++low) {
        add_kind({high, low, Suits::any}, holes);
      }
    }
    return holes;
  }

  const std::optional<Card> first = cursor.take_card();
  if (!first) {
    return read_kinds(cursor);
  }

  // People also write "ah kh".
  while (cursor.take(" ")) {
  }
  const std::optional<Card> second = cursor.take_card();
  if (!second) {
    throw BadTerm{fmt::format("{} needs a second card, as in AhKh", to_text(*first))};
  }
  if (*first == *second) {
    throw BadTerm{fmt::format("the card {} is given twice, so change one", to_text(*first))};
  }
  return {CardSet(*first) | CardSet(*second)};
}

std::string_view first_word(std::string_view text) {
  return text.substr(0, text.find_first_of(" ,"));
}

Weight read_weight(CardCursor& cursor) {
  const std::string_view word = first_word(cursor.rest());
  const bool is_percentage = word.ends_with('%');
  const std::string_view digits = word.substr(0, word.size() - (is_percentage ? 1 : 0));

  double share = -1;
  const char* const end = std::from_chars(digits.begin(), digits.end(), share).ptr;
  share /= is_percentage ? 100 : 1;
  if (end != digits.end() || std::isnan(share) || share < 0 || share > 1) {
    throw BadTerm{"give a weight from 0 to 1, as in AQs:0.75, or in percent, as in AQs:75%"};
  }

  // However small a weight is, its hands stay in the range.
  cursor = CardCursor(cursor.rest().substr(word.size()));
  return std::max<Weight>(share > 0 ? 1 : 0, std::lround(share * full_weight));
}

void read_term(CardCursor& cursor, Range& range) {
  const Holes holes = read_holes(cursor);
  const Weight weight = cursor.take(":") ? read_weight(cursor) : full_weight;
  if (!first_word(cursor.rest()).empty()) {
    throw BadTerm();
  }

  for (const CardSet hole : holes) {
    if (weight == 0) {
      range.weights.erase(hole);
    } else {
      range.weights[hole] = weight;
    }
  }
}

}  // namespace

Range parse_range(std::string_view text) {
  const std::string plain = with_plain_spaces(text);
  Range range{.text = std::string(text), .weights = {}};

  for (CardCursor cursor(plain); !cursor.at_end();) {
    if (cursor.take(" ") || cursor.take(",")) {
      continue;
    }

    const std::string_view term = first_word(cursor.rest());
    try {
      read_term(cursor, range);
    } catch (const BadTerm& bad) {
      throw InputError(fmt::format("cannot read the term {}; {}", quote(term), bad.advice));
    }
  }

  if (range.weights.empty()) {
    throw InputError(fmt::format(
        "the range {} has no hand in it; add a term, such as QQ+ or random", quote(text)));
  }
  return range;
}

}  // namespace perflab::poker
