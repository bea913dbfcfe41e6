#include "mastermind/formats/notations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>

#include "common/text.hpp"
#include "mastermind/formats/cursor.hpp"

namespace perflab::mastermind {
namespace {

Alphabet letters(int colors) {
  return Alphabet(std::string_view("ABCDEFGHIJKLMNO").substr(0, colors));
}

void write_node(const StrategyNode& node, const Alphabet& alphabet, std::string& text) {
  if (node.next.empty()) {
    text += alphabet.spell(node.guess);
    return;
  }

  text += '{' + alphabet.spell(node.guess) + ':';
  char separator = '{';
  for (const StrategyNode& branch : node.next) {
    const Reply reply = reply_of(branch.reached_by);
    fmt::format_to(std::back_inserter(text), "{}{}{}:", separator, reply.black, reply.white);
    write_node(branch, alphabet, text);
    separator = ',';
  }
  text += "}}";
}

class BracesReader {
 public:
  BracesReader(std::string_view text, const GameHints& hints, Trail& trail)
      : text_(text),
        cursor_(text),
        trail_(trail),
        colors_(hints.alphabet ? hints.alphabet->colors() : hints.colors),
        alphabet_(letters(colors_.value_or(max_colors))) {}

  StoredStrategy read() {
    Strategy strategy;
    try {
      read_node(strategy.root);
      if (!cursor_.at_end()) {
        cursor_.fail_expecting("the end of the strategy");
      }
    } catch (const InputError& error) {
      throw trail_.error(error.what(), text_, cursor_.mark(), alphabet_);
    }

    // A whole strategy guesses each secret, so it shows every colour, and a repeat if there are
    // any.
    const int highest = max_colors - std::countl_zero(used_);
    const int colors = colors_.value_or(std::max(2, highest));

    // It also uses each colour about equally often.
    if (!colors_ && 4 * uses_[highest] < uses_[1]) {
      const std::string slip =
          fmt::format("{} is rare, and so may be a slip, but it sets the number of colours",
                      alphabet_.symbols()[highest - 1]);
      trail_.warn(slip, text_, last_use_[highest]);
    }

    strategy.rules = {.pegs = pegs_, .colors = colors, .repeats = has_repeats_ || pegs_ == 1};
    return {.strategy = std::move(strategy), .alphabet = letters(colors)};
  }

 private:
  void read_node(StrategyNode& node) {
    const bool has_braces = cursor_.take('{');
    node.guess = read_guess();
    if (!has_braces) {
      return;
    }

    if (cursor_.take(':')) {
      cursor_.expect('{', "before the replies");
      while (!cursor_.take('}')) {
        read_node(trail_.enter(node, read_reply(), pegs_));
        trail_.leave(node);

        if (!cursor_.take(',') && cursor_.peek() != '}') {
          cursor_.fail_expecting("',' or '}' after a branch");
        }
      }
    }
    cursor_.expect('}', "to close the guess " + alphabet_.spell(node.guess));
  }

  Code read_guess() {
    const std::string word = cursor_.word();
    if (word.empty()) {
      cursor_.fail_expecting("a guess");
    }
    trail_.note_guess(cursor_.mark());

    if (pegs_ == 0) {
      pegs_ = static_cast<int>(std::min<std::size_t>(word.size(), 1000));
      validate(Rules{.pegs = pegs_});
    }

    const Code guess = alphabet_.parse(word, pegs_);
    used_ |= guess.colors();
    for (int peg = 0; peg < pegs_; ++peg) {
      ++uses_[guess.color_at(peg)];
      last_use_[guess.color_at(peg)] = cursor_.mark();
    }
    has_repeats_ = has_repeats_ || std::popcount(guess.colors()) < pegs_;
    return guess;
  }

  Reply read_reply() {
    if (cursor_.peek() < '0' || cursor_.peek() > '9') {
      cursor_.fail_expecting("a reply, such as 10 for one black");
    }

    const std::string digits = cursor_.digits();
    if (digits.size() != 2) {
      throw InputError(
          fmt::format("{} is not a reply; write black then white, as in 12", quote(digits)));
    }
    cursor_.expect(':', "after the reply " + digits);
    return {.black = digits[0] - '0', .white = digits[1] - '0'};
  }

  std::string_view text_;
  Cursor cursor_;
  Trail& trail_;
  std::optional<int> colors_;
  Alphabet alphabet_;
  int pegs_ = 0;
  ColorSet used_ = 0;
  std::array<std::size_t, max_colors + 1> uses_{};
  std::array<std::size_t, max_colors + 1> last_use_{};
  bool has_repeats_ = false;
};

}  // namespace

std::string to_braces(const Strategy& strategy) {
  std::string text;
  write_node(strategy.root, letters(strategy.rules.colors), text);
  return text + '\n';
}

StoredStrategy from_braces(std::string_view text, const GameHints& hints, Trail& trail) {
  return BracesReader(text, hints, trail).read();
}

}  // namespace perflab::mastermind
