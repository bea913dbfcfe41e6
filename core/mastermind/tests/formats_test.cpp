#include "mastermind/formats/formats.hpp"

#include <algorithm>
#include <cctype>

#include "common/tests/catch.hpp"
#include "mastermind/tests/reference.hpp"
#include "mastermind/verify.hpp"

namespace perflab::mastermind::testing {
namespace {

using perflab::testing::mentions;
using perflab::testing::refusal;
using enum StrategyFormat;

// The same strategy for 3^2, with a total of 21, in each format.
constexpr std::string_view in_braces =
    "{AB:{00:CC,01:{BC:{01:CA}},10:{AC:{00:BB,01:CB,10:AA}},02:BA}}\n";
constexpr std::string_view in_knuth = "9 (12: 1, 2 (23), 1; 4 (13); 1)\n";

// It has Knuth's own 0 for the reply that cannot occur, his bare 2, and a label.
constexpr std::string_view as_knuth_wrote = "9(12: 1,2,1; 0,4A; 1)\n\nA = (13x)\n";

Strategy strategy_in(std::string_view text, const GameHints& hints = {}) {
  return read_strategy(text, hints).stored.strategy;
}

std::string refusal_of(std::string_view text) {
  return refusal([&] { read_strategy(text); });
}

std::string replaced(std::string_view original, std::string_view from, std::string_view to) {
  std::string text(original);
  for (std::size_t place = text.find(from); place != std::string::npos;
       place = text.find(from, place + to.size())) {
    text.replace(place, from.size(), to);
  }
  return text;
}

TEST_CASE("each format is recognised by its content, and states its game", "[formats]") {
  const Strategy strategy = strategy_in(in_braces);
  CHECK(strategy.rules == Rules{.pegs = 2, .colors = 3});
  CHECK(verify(strategy, Alphabet("123")).summary.total() == 21);
  CHECK(strategy_in(in_knuth) == strategy);
  CHECK(strategy_in(as_knuth_wrote) == strategy);

  CHECK(write_strategy(strategy, Alphabet("123"), braces) == in_braces);
  CHECK(write_strategy(strategy, Alphabet("123"), knuth) == in_knuth);
}

TEST_CASE("a strategy survives each format that can be read", "[formats]") {
  Random random(41);

  for (const auto& [colors, pegs] : {std::pair(15, 1), {15, 2}, {5, 3}, {6, 4}, {5, 5}, {2, 8}}) {
    for (const Rules& rules : under_every_rule(colors, pegs)) {
      if (!rules.repeats && pegs == 1) {
        continue;
      }

      const Strategy strategy =
          shipped_engine()
              .solve_heuristic({.rules = rules, .first = random_code(rules, random)})
              .strategy;

      for (const std::string_view symbols :
           {"123456789ABCDEF", "0123456789ABCDE", "XRGBYOPWKCMNSLT"}) {
        const Alphabet alphabet(symbols.substr(0, colors));
        for (const StrategyFormat format : {json, knuth, braces}) {
          INFO(describe(rules) << ", " << symbols << ", " << name_of(format));
          const Reading reading = read_strategy(write_strategy(strategy, alphabet, format));
          CHECK(reading.stored.strategy == strategy);
          CHECK(reading.warnings.empty());
          CHECK((format == braces || reading.stored.alphabet == alphabet));
        }
      }
    }
  }
}

TEST_CASE("case, spaces, line ends and comments change nothing", "[formats]") {
  const Strategy expected = strategy_in(in_braces);

  for (const std::string_view text : {in_braces, in_knuth, as_knuth_wrote}) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(),
                           [](char letter) { return static_cast<char>(std::tolower(letter)); });

    CHECK(strategy_in(lower) == expected);
    CHECK(strategy_in(replaced(text, ",", " ,\r\n\r\n\t")) == expected);
    CHECK(strategy_in(replaced(text, ":", " : # (A = 0\r")) == expected);
    CHECK(strategy_in("\n# Mine\n" + std::string(text) + "\x1A") == expected);
  }
}

TEST_CASE("Knuth's notation takes its colours from a zero, a heading or a hint", "[formats]") {
  const std::string in_letters = "9 (RG: 1, 2, 1; 4 (RB); 1)";
  const Strategy expected = strategy_in(in_knuth);

  CHECK(strategy_in("9 (01: 1, 2, 1; 4 (02); 1)") == expected);
  CHECK(strategy_in("# Mine\r\n\r\n# alphabet: rgb\n" + in_letters) == expected);
  CHECK(strategy_in(in_letters, {.alphabet = Alphabet("RGB")}) == expected);
  CHECK(strategy_in(in_knuth, {.alphabet = Alphabet("RGB")}) == expected);
  CHECK(strategy_in(in_knuth, {.alphabet = Alphabet("321")}) == expected);
  CHECK(strategy_in(in_knuth, {.alphabet = Alphabet("012")}) == expected);
  CHECK_THAT(refusal_of("9 (13: 1, 2 (32), 1;\n4 (10); 1)"),
             mentions("line 2: after 13:1,0, '10'"));
  CHECK_THAT(refusal_of(in_letters), mentions("use only 123"));
}

TEST_CASE("a wrong count or a spare label is a warning", "[formats]") {
  const Reading reading = read_strategy("9 (12: 1, 2, 1;\n5 (13); 1)\nB = (11)");
  CHECK(reading.stored.strategy == strategy_in(in_knuth));
  CHECK(reading.warnings == std::vector<std::string>{"line 2: 12:1,0 leaves 4 secret(s), and not 5",
                                                     "line 3: 'B' is defined, but never used"});
}

TEST_CASE("a stray letter in braces is pointed out", "[formats]") {
  const Reading reading = read_strategy(replaced(in_braces, "01:CB", "\n01:CH"));
  REQUIRE(reading.warnings.size() == 1);
  CHECK_THAT(reading.warnings.front(), mentions("line 2: H is rare"));
}

TEST_CASE("an error names its line and its cause", "[formats]") {
  CHECK_THAT(refusal_of("{AB:{\n00:CC,\n01:B}}"), mentions("line 3: after AB:0,1, 'B' has 1 peg"));
  CHECK_THAT(refusal_of("{AB:{\r00:CC\r01:BC}}"), mentions("line 3: expected ',' or '}'"));
  CHECK_THAT(refusal_of("{AB:{00:CC,00:BB}}"), mentions("two branches"));
  CHECK_THAT(refusal_of("{AB:{11:CC}}"), mentions("cannot occur"));
  CHECK_THAT(refusal_of("{AB:{1:CC}}"), mentions("'1' is not a reply"));
  CHECK_THAT(refusal_of("{AB:{00:CZ}}"), mentions("colour outside the game"));
  CHECK_THAT(refusal_of("{AB:{00:CC}}\n}"), mentions("line 2: expected the end"));
  CHECK_THAT(refusal_of("{ABCDEFGHI}"), mentions("9 pegs"));

  CHECK_THAT(refusal_of("10 (12)"), mentions("no game of 2 pegs has 10 secrets"));
  CHECK_THAT(refusal_of("9 (12: 1, 2;\n4 (13); 1)"),
             mentions("line 1: expected ',' after the part for 12:0,1"));
  CHECK_THAT(refusal_of("9 (12: 1, 2, 1;\n4A; 1)"),
             mentions("line 2: after 12:1,0, 'A' is never defined"));
  CHECK_THAT(refusal_of("9 (12: 1, 2, 1; 4A; 1)\nA = (14)"),
             mentions("line 2: after 12:1,0, '14'"));
  CHECK_THAT(refusal_of("9 (12: 1, 2A, 1; 4A; 1)\nA = (13)"), mentions("used twice"));
  CHECK_THAT(refusal_of("9 (12)\nA = (13)\nA = (13)"), mentions("line 3: 'A' is defined twice"));
  CHECK_THAT(refusal_of("9 (12) 4"), mentions("expected a definition"));
  CHECK_THAT(refusal_of("2562890625 (12345678)"), mentions("the limit is"));

  const std::string in_json = write_strategy(strategy_in(in_braces), Alphabet("123"), json);
  CHECK_THAT(refusal_of(replaced(in_json, R"("31")", R"("41")")),
             mentions("line 6: after 12:0,1 23:0,1, '41'"));
  CHECK_THAT(refusal_of(replaced(in_json, "true", "1")), mentions("line 2: \"repeats\" must be"));

  CHECK_THAT(refusal_of("\n\ndigraph strategy {}"), mentions("line 3: 'digraph"));
  CHECK_THAT(refusal_of("{format: 1}"), mentions("not valid JSON"));
  CHECK_THAT(refusal_of(" \n"), mentions("empty"));
}

TEST_CASE("JSON keys may come in any order and case, with others among them", "[formats]") {
  const Strategy strategy = strategy_in(R"({"root": {"Next": {"0,0": {"note": {"guess": [1]},
      "guess": "B"}}, "guess": "A"}, "notes": {"root": 1}, "version": 1,
      "rules": {"alphabet": "AB", "consistent": false, "repeats": true, "colors": 2, "pegs": 1},
      "format": "mastermind-strategy"})");
  CHECK(strategy == strategy_in("{A:{00:B}}"));
}

TEST_CASE("a fault in the strategy is traced to its line", "[formats]") {
  const auto line_of_fault = [](std::string_view text) {
    return line_of_guess(text, {}, turns_to_fault(strategy_in(text)));
  };

  CHECK(line_of_fault("{AB:{00:CC,\n01:BC,\n10:{AC:{00:BB,01:CB,10:AA}},02:BA}}") == 2);
  CHECK(line_of_fault("9 (12: 1, 2, 1; 4A; 1)\n\nA = (12: 0, 0, 0; 4; 0)") == 3);

  const std::string in_json = write_strategy(strategy_in(in_braces), Alphabet("123"), json);
  CHECK(line_of_fault(replaced(in_json, R"("31")", R"("33")")) == 6);
}

TEST_CASE("endless nesting and every cut are refused", "[formats]") {
  CHECK_THAT(refusal_of(replaced(std::string(5000, '?'), "?", "{A:{00:")),
             mentions("100 guesses deep"));
  CHECK_THAT(refusal_of("2" + replaced(std::string(5000, '?'), "?", "(1:1")),
             mentions("100 guesses deep"));

  for (const std::string_view text : {in_braces, in_knuth, as_knuth_wrote}) {
    for (std::size_t length = 0; length + 1 < text.size(); ++length) {
      CHECK_THROWS_AS(read_strategy(text.substr(0, length)), InputError);
    }
  }
}

TEST_CASE("a damaged text is read or refused, and nothing else", "[formats]") {
  constexpr std::string_view signs = "{}()[]:;,=*#\"x A0129\n";
  const std::string in_json = write_strategy(strategy_in(in_braces), Alphabet("123"), json);
  Random random(42);

  int refused = 0;
  for (const std::string_view original : {in_braces, as_knuth_wrote, std::string_view(in_json)}) {
    for (int trial = 0; trial < 2000; ++trial) {
      std::string text(original);
      text.replace(random.below(text.size()), random.below(3), random.below(3),
                   signs[random.below(signs.size())]);
      refused += refusal([&] { turns_to_fault(strategy_in(text)); }).empty() ? 0 : 1;
    }
  }
  CHECK(refused > 3000);
}

TEST_CASE("a file's ending picks its format", "[formats]") {
  CHECK(format_of_name("a.b/TREE.Html") == html);
  CHECK(format_of_name("p4c6r.txt") == knuth);
  CHECK_THAT(refusal([] { format_of_name("tree"); }), mentions(".braces"));
}

}  // namespace
}  // namespace perflab::mastermind::testing
