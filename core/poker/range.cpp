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

void skip_spaces(CardCursor& cursor) {
  while (cursor.take(" ")) {
  }
}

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

// `unsure` gets the hands that only some programs would add: to them, 76s+ has 87s and so on.
Holes read_kinds(CardCursor& cursor, Holes& unsure) {
  const Kind first = read_kind(cursor);

  Kind last = first;
  if (cursor.take("+")) {
    last.high = first.is_pair() ? ace : first.high;
    last.low = first.is_pair() ? ace : first.high - 1;
    if (first.high == first.low + 1) {
      unsure = holes_between(first, {ace, ace - 1, first.suits});
    }
  } else if (cursor.take("-") || cursor.take("–")) {
    last = read_kind(cursor);
  }
  return holes_between(first, last);
}

Holes read_holes(CardCursor& cursor, Holes& unsure) {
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
    return read_kinds(cursor, unsure);
  }

  // People also write "ah kh".
  skip_spaces(cursor);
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
  return text.substr(0, text.find_first_of(" ,[]"));
}

struct Number {
  double value;
  bool is_percentage;
};

std::optional<Number> number_in(std::string_view word) {
  Number number{.value = -1, .is_percentage = word.ends_with('%')};
  word.remove_suffix(number.is_percentage ? 1 : 0);

  const char* const end = std::from_chars(word.begin(), word.end(), number.value).ptr;
  return end == word.end() && number.value >= 0 ? std::optional(number) : std::nullopt;
}

// However small a weight is, its hands stay in the range.
Weight weight_of(double share) {
  return std::max<Weight>(share > 0 ? 1 : 0, std::lround(share * full_weight));
}

Weight read_weight(CardCursor& cursor) {
  skip_spaces(cursor);
  const std::string_view word = first_word(cursor.rest());
  cursor = CardCursor(cursor.rest().substr(word.size()));

  if (word == "0" && cursor.rest().starts_with(',') &&
      number_in(first_word(cursor.rest().substr(1)))) {
    throw BadTerm{
        "its comma may be a decimal one, so write 0.75 with a point, or put a space "
        "before the next term"};
  }

  const std::optional<Number> number = number_in(word);
  if (!number || number->value > (number->is_percentage ? 100 : 1)) {
    throw BadTerm{"give a weight from 0 to 1, as in AQs:0.75, or in percent, as in AQs:75%"};
  }
  return weight_of(number->value / (number->is_percentage ? 100 : 1));
}

class RangeReader {
 public:
  explicit RangeReader(std::string_view text) : cursor_(text) {}

  std::map<CardSet, Weight> read() {
    while (!cursor_.at_end()) {
      if (!cursor_.take(" ") && !cursor_.take(",")) {
        read_part();
      }
    }
    check_whole();

    std::erase_if(weights_, [](const auto& entry) { return entry.second == 0; });
    return std::move(weights_);
  }

 private:
  [[noreturn]] static void refuse(std::string_view term, std::string_view advice) {
    throw InputError(fmt::format("cannot read the term {}; {}", quote(term), advice));
  }

  void read_part() {
    const std::string_view rest = cursor_.rest();
    const std::string_view part = rest.substr(0, rest.find_first_of(" ,"));
    try {
      if (cursor_.take("[")) {
        read_after_bracket();
      } else if (cursor_.take("]")) {
        close_bracket();
      } else {
        read_term(part);
      }
    } catch (const BadTerm& bad) {
      refuse(part, bad.advice);
    }
  }

  // Brackets hold a weight in percent, as in [50]KQo[/50], or terms, as in [Ah Kd].
  void read_after_bracket() {
    const bool is_end = cursor_.take("/");
    const std::string_view inside = cursor_.rest().substr(0, cursor_.rest().find_first_of("[]"));
    const std::string_view after = cursor_.rest().substr(inside.size());
    const std::optional<Number> number = number_in(inside);

    // With nothing after it, [55] is a pair.
    const bool is_last = after.find_first_not_of("], ") == std::string_view::npos;
    if (!is_end && (!number || is_last)) {
      ++open_brackets_;
      return;
    }

    if (!number || !after.starts_with(']') || number->value > 100 ||
        percent_ != (is_end ? std::optional(number->value) : std::nullopt)) {
      throw BadTerm{weight_advice};
    }
    percent_ = is_end ? std::nullopt : std::optional(number->value);
    shows_percent_ = shows_percent_ || number->is_percentage || number->value > 1;
    has_small_weight_ = has_small_weight_ || (number->value > 0 && number->value <= 1);
    cursor_ = CardCursor(after.substr(1));
  }

  void close_bracket() {
    if (open_brackets_-- == 0) {
      throw BadTerm{"its bracket is never opened"};
    }
  }

  void read_term(std::string_view term) {
    Holes unsure;
    const Holes holes = read_holes(cursor_, unsure);
    for (const CardSet hole : unsure) {
      unsure_.emplace(hole, term);
    }

    CardCursor ahead = cursor_;
    skip_spaces(ahead);
    Weight weight = percent_ ? weight_of(*percent_ / 100) : full_weight;
    if (ahead.take(":")) {
      if (percent_) {
        throw BadTerm{"it has a weight in brackets too, so drop one"};
      }
      weight = read_weight(ahead);
      cursor_ = ahead;
    }
    if (!first_word(cursor_.rest()).empty()) {
      throw BadTerm();
    }

    for (const CardSet hole : holes) {
      weights_[hole] = weight;
    }
  }

  void check_whole() const {
    if (percent_) {
      refuse(fmt::format("[{}]", *percent_), weight_advice);
    }
    if (open_brackets_ > 0) {
      refuse("[", "its bracket is never closed");
    }
    if (has_small_weight_ && !shows_percent_) {
      throw InputError(
          "the weights in brackets may be shares or percentages; write a half as [50], and a "
          "small percentage as [0.5%]");
    }
    for (const auto& [hole, term] : unsure_) {
      if (!weights_.contains(hole)) {
        refuse(term,
               "programs differ on whether the + adds the higher connectors, so drop it, "
               "or write a span such as AKs-76s");
      }
    }
  }

  static constexpr const char* weight_advice =
      "put a weight of up to 100 on both sides of its terms, as in [50]KQo,AJs[/50]";

  CardCursor cursor_;
  std::map<CardSet, Weight> weights_;
  std::map<CardSet, std::string_view> unsure_;
  std::optional<double> percent_;
  int open_brackets_ = 0;
  bool shows_percent_ = false;
  bool has_small_weight_ = false;
};

}  // namespace

Range parse_range(std::string_view text) {
  const std::string plain = with_plain_spaces(text);
  Range range{.text = std::string(text), .weights = RangeReader(plain).read()};

  if (range.weights.empty()) {
    throw InputError(fmt::format(
        "the range {} has no hand in it; add a term, such as QQ+ or random", quote(text)));
  }
  return range;
}

}  // namespace perflab::poker
