// The notation leaves out the last guesses, so the reader carries the secrets down the tree.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "common/text.hpp"
#include "mastermind/formats/cursor.hpp"
#include "mastermind/formats/notations.hpp"
#include "mastermind/heuristic/problem.hpp"
#include "mastermind/partition.hpp"
#include "mastermind/turn_text.hpp"

namespace perflab::mastermind {
namespace {

bool is_letter(char sign) { return std::isalpha(static_cast<unsigned char>(sign)) != 0; }

// With two pegs or more, no count of secrets belongs to two games that allow a leading zero.
// A game without one may share its count, so it is taken only on a hint.
Rules game_with(std::uint64_t secrets, int pegs, const GameHints& hints) {
  validate(Rules{.pegs = pegs});

  for (Rules rules :
       {Rules{.repeats = hints.repeats || hints.leading_zero, .leading_zero = hints.leading_zero},
        Rules{.repeats = true}, Rules{.repeats = false},
        Rules{.repeats = false, .leading_zero = hints.leading_zero}}) {
    rules.pegs = pegs;
    const int fewest = rules.repeats ? 2 : std::max(2, pegs);
    for (rules.colors = fewest; rules.colors <= max_colors; ++rules.colors) {
      if (code_count(rules) == secrets) {
        return rules;
      }
    }
  }
  throw InputError(fmt::format("no game of {} pegs has {} secrets{}", pegs, secrets,
                               hints.leading_zero ? " if it allows a leading zero" : ""));
}

std::optional<Alphabet> alphabet_in_heading(std::string_view text) {
  const std::optional<std::string> symbols = value_in_heading(text, knuth_alphabet_heading);
  return symbols ? std::optional(Alphabet(*symbols)) : std::nullopt;
}

class KnuthReader {
 public:
  KnuthReader(std::string_view text, Trail& trail) : text_(text), cursor_(text), trail_(trail) {}

  StoredStrategy read(const GameHints& hints) {
    Strategy strategy;
    try {
      ranking();
      recognise_game(hints);

      strategy.rules = rules_;
      std::vector<Code> secrets = all_codes(rules_);
      read_guess(strategy.root, secrets);
      expect_definition_or_end();
    } catch (const InputError& error) {
      throw trail_.error(error.what(), text_, cursor_.mark(), alphabet_);
    }

    for (const auto& [label, definition] : definitions_) {
      if (!definition.is_used) {
        trail_.warn(quote(label) + " is defined, but never used", text_, definition.offset);
      }
    }
    return {.strategy = std::move(strategy), .alphabet = alphabet_};
  }

 private:
  struct Definition {
    std::size_t offset = 0;
    bool is_used = false;
  };

  using PartsByScore = std::array<std::span<Code>, score_limit>;

  // Finds each `LABEL =`, and counts the symbols of the guesses.
  void ranking() {
    for (std::string word; !cursor_.at_end();) {
      if (cursor_.take('(')) {
        for (const char symbol : cursor_.word()) {
          ++symbol_uses_[symbol];
        }
      } else if (!word.empty() && cursor_.take('=')) {
        if (!definitions_.emplace(word, Definition{.offset = cursor_.mark() + 1}).second) {
          throw InputError(fmt::format("{} is defined twice; remove one", quote(word)));
        }
      } else if (word = cursor_.word(); word.empty()) {
        cursor_.take(cursor_.peek());
      }
    }
    cursor_.move_to(0);
  }

  void recognise_game(const GameHints& hints) {
    const std::uint64_t secrets = read_count();

    Cursor ahead = cursor_;
    ahead.take('(');
    const std::string first = ahead.word();
    if (first.empty()) {
      cursor_.fail_expecting("the first guess, in brackets");
    }

    const std::optional<Alphabet> heading = alphabet_in_heading(text_);
    const std::optional<Alphabet> named = heading ? heading : hints.alphabet;
    const bool x_is_color = named && named->symbols().find('X') != std::string::npos;
    const bool is_marked = first.ends_with('X') && !x_is_color;
    const std::size_t pegs = std::min<std::size_t>(first.size() - (is_marked ? 1 : 0), 1000);
    rules_ = game_with(secrets, static_cast<int>(pegs), hints);
    validate_for_heuristics(rules_);

    alphabet_ = heading ? *heading : likeliest_alphabet(hints);
    if (alphabet_.colors() != rules_.colors) {
      throw InputError(fmt::format("{} secrets need {} colours, but the alphabet names {}", secrets,
                                   rules_.colors, alphabet_.colors()));
    }
  }

  // The one that spells most of the guesses, so that a slip is blamed on its own line. A hint that
  // spells no more than the digits do only renames the colours, after the reading.
  Alphabet likeliest_alphabet(const GameHints& hints) const {
    std::vector alphabets{Alphabet::standard(rules_.colors),
                          Alphabet(std::string_view("0123456789ABCDE").substr(0, rules_.colors))};
    if (hints.alphabet) {
      alphabets.push_back(*hints.alphabet);
    }

    return std::ranges::max(alphabets, {}, [this](const Alphabet& alphabet) {
      std::size_t spelled = 0;
      for (const auto& entry : symbol_uses_) {
        spelled += alphabet.symbols().find(entry.first) == std::string::npos ? 0 : entry.second;
      }
      return spelled;
    });
  }

  std::uint64_t read_count() {
    const std::string digits = cursor_.digits();
    if (digits.empty()) {
      cursor_.fail_expecting("a number of secrets");
    }
    if (digits.size() > 12) {
      throw InputError(fmt::format("{} is far too many secrets", quote(digits)));
    }
    return std::stoull(digits);
  }

  // `(GUESS)`, `(GUESS*)`, `(GUESSx)` or `(GUESS: PARTS)`. The marks only describe the parts.
  void read_guess(StrategyNode& node, std::span<Code> secrets) {
    cursor_.expect('(', "before a guess");
    std::string word = cursor_.word();
    if (word.empty()) {
      cursor_.fail_expecting("a guess");
    }
    if (word.ends_with('X') && std::cmp_equal(word.size(), rules_.pegs + 1)) {
      word.pop_back();
    }

    node.guess = alphabet_.parse(word, rules_.pegs);
    trail_.note_guess(cursor_.mark());
    if (!cursor_.take('*')) {
      cursor_.take('X');
    }

    const PartsByScore parts = sort_into_parts(secrets, node.guess);
    if (cursor_.take(':')) {
      read_parts(node, parts);
    } else {
      for (Score score = 0; score < winning_score(rules_.pegs); ++score) {
        add_last_guesses(node, reply_of(score), parts[score]);
      }
    }
    cursor_.expect(')', "to close the guess " + word);
  }

  // In place, so that a deep tree takes no more memory than a shallow one.
  PartsByScore sort_into_parts(std::span<Code> secrets, Code guess) {
    partition_.split(secrets, guess);

    PartsByScore parts;
    for (Score score = 0; score <= winning_score(rules_.pegs); ++score) {
      const std::span<const Code> part = partition_.part(score);
      std::ranges::copy(part, secrets.begin());
      parts[score] = secrets.first(part.size());
      secrets = secrets.subspan(part.size());
    }
    return parts;
  }

  void read_parts(StrategyNode& node, const PartsByScore& parts) {
    for (int black = 0; black <= rules_.pegs; ++black) {
      for (int white = rules_.pegs - black; white >= 0; --white) {
        const Reply reply{.black = black, .white = white};
        if (!can_occur(reply, rules_.pegs)) {
          skip_impossible_part();
          continue;
        }

        read_part(node, reply, parts[score_of(reply)]);
        if (black < rules_.pegs && !cursor_.take(white == 0 ? ';' : ',')) {
          cursor_.fail_expecting(fmt::format("'{}' after the part for {}", white == 0 ? ';' : ',',
                                             spell({node.guess, reply}, alphabet_)));
        }
      }
    }
  }

  // Knuth writes a 0 for the reply that cannot occur, and later authors leave it out.
  void skip_impossible_part() {
    Cursor ahead = cursor_;
    if (ahead.digits() == "0" && ahead.take(',')) {
      cursor_ = ahead;
    }
  }

  void read_part(StrategyNode& node, Reply reply, std::span<Code> secrets) {
    const std::uint64_t stated = read_count();
    if (stated != secrets.size()) {
      const std::string slip =
          fmt::format("{} leaves {} secret(s), and not {}", spell({node.guess, reply}, alphabet_),
                      secrets.size(), stated);
      trail_.warn(slip, text_, cursor_.mark());
    }

    const char next = cursor_.peek();
    if (next == '(' || is_letter(next)) {
      StrategyNode& branch = trail_.enter(node, reply, rules_.pegs);
      if (next == '(') {
        read_guess(branch, secrets);
      } else {
        read_labelled(branch, secrets);
      }
      trail_.leave(node);
    } else if (reply.black < rules_.pegs) {
      add_last_guesses(node, reply, secrets);
    }
  }

  void read_labelled(StrategyNode& node, std::span<Code> secrets) {
    const std::string label = cursor_.word();
    const auto definition = definitions_.find(label);
    if (definition == definitions_.end()) {
      throw InputError(fmt::format("{} is never defined; is the file cut short?", quote(label)));
    }
    if (std::exchange(definition->second.is_used, true)) {
      throw InputError(fmt::format("{} is used twice; give each part its own", quote(label)));
    }

    const Cursor after_label = cursor_;
    cursor_.move_to(definition->second.offset);
    read_guess(node, secrets);
    expect_definition_or_end();
    cursor_ = after_label;
  }

  void expect_definition_or_end() {
    cursor_.take('.');

    Cursor ahead = cursor_;
    if (ahead.at_end()) {
      return;
    }

    const bool is_definition = is_letter(ahead.peek()) && !ahead.word().empty() && ahead.take('=');
    if (!is_definition) {
      cursor_.fail_expecting("a definition such as A = (...), or the end");
    }
  }

  // One or two secrets are guessed in turn. More are left without a guess, for verify() to find.
  void add_last_guesses(StrategyNode& parent, Reply reply, std::span<const Code> secrets) {
    if (secrets.empty() || secrets.size() > 2) {
      return;
    }

    StrategyNode& node = trail_.enter(parent, reply, rules_.pegs);
    node.guess = secrets.front();
    add_last_guesses(node, score(secrets.back(), node.guess), secrets.subspan(1));
    trail_.leave(parent);
  }

  std::string_view text_;
  Cursor cursor_;
  Trail& trail_;
  Rules rules_;
  Partition partition_;
  Alphabet alphabet_ = Alphabet::standard(max_colors);
  std::map<char, std::size_t> symbol_uses_;
  std::map<std::string, Definition> definitions_;
};

}  // namespace

StoredStrategy from_knuth(std::string_view text, const GameHints& hints, Trail& trail) {
  return KnuthReader(text, trail).read(hints);
}

}  // namespace perflab::mastermind
