#include "common/files.hpp"
#include "common/tests/catch.hpp"
#include "mastermind/strategy_json.hpp"
#include "mastermind/tests/reference.hpp"
#include "mastermind/verify.hpp"

namespace perflab::mastermind::testing {
namespace {

using perflab::testing::mentions;
using perflab::testing::refusal;

std::string sample() { return read_text_file(PERFLAB_SAMPLES "/strategy-v1.json", 1000); }

std::string sample_with(const std::string& from, const std::string& to) {
  std::string text = sample();
  REQUIRE(text.find(from) != std::string::npos);
  return text.replace(text.find(from), from.size(), to);
}

Verdict verdict_on(const std::string& text) {
  const StoredStrategy stored = from_json(text);
  return verify(stored.strategy, stored.alphabet);
}

std::string refusal_of(const std::string& from, const std::string& to) {
  const std::string text = sample_with(from, to);
  return refusal([&] { from_json(text); });
}

TEST_CASE("a version 1 file opens whole", "[basics]") {
  const Verdict verdict = verdict_on(sample());
  CHECK(verdict.valid());
  CHECK(verdict.summary.games_by_length == std::vector<std::uint64_t>{1, 2, 1});
  CHECK(verdict.summary.total() == 8);

  const StoredStrategy stored = from_json(sample());
  CHECK(to_json(stored.strategy, stored.alphabet) == sample());
}

TEST_CASE("a strategy survives the file, with its rules and alphabet", "[basics]") {
  const Solution solution = shipped_engine().solve_exact({.rules = {3, 5, false, true}});
  const Strategy strategy = solution.strategy.value_or(Strategy{});

  const StoredStrategy stored = from_json(to_json(strategy, Alphabet("0RGBY")));
  CHECK(stored.strategy == strategy);
  CHECK(stored.alphabet.symbols() == "0RGBY");
  CHECK(verify(stored.strategy, stored.alphabet).summary.total() == 197);
}

TEST_CASE("stray spaces do not change a strategy", "[basics]") {
  const Strategy expected = from_json(sample()).strategy;
  CHECK(from_json(sample_with(R"("0,2")", R"(" 0, 2")")).strategy == expected);
  CHECK(from_json(sample_with(R"("21")", R"("2 1 ")")).strategy == expected);
}

TEST_CASE("verify names the first fault and the way to it", "[basics]") {
  CHECK(verdict_on(sample_with(R"("22")", R"("21")")).fault ==
        "the secret 22 has no next guess after 12:1,0 11:0,0 21:1,0");
  CHECK(verdict_on(sample_with(R"("repeats": true)", R"("repeats": false)")).unreached_guesses ==
        2);

  Strategy strategy = from_json(sample()).strategy;
  strategy.rules.consistent = true;
  CHECK(verify(strategy, Alphabet("12")).valid());

  strategy.root.next.front().guess = Code(0x21);
  CHECK_THAT(verify(strategy, Alphabet("12")).fault, mentions("21 is not a possible secret"));

  strategy.rules.repeats = false;
  strategy.root.guess = Code(0x11);
  CHECK_THAT(verify(strategy, Alphabet("12")).fault, mentions("do not allow the guess 11"));
}

TEST_CASE("a tiny tree for a vast game fails at once", "[basics]") {
  const Strategy strategy{{8, 15}, {.guess = Code(0x11111111), .next = {}}};
  CHECK_THAT(verify(strategy, Alphabet::standard(15)).fault, mentions("11111112 has no next"));
}

TEST_CASE("a damaged file is refused with the cause and the place", "[basics]") {
  CHECK_THAT(refusal([] { from_json(""); }), mentions("empty or cut short"));
  CHECK_THAT(refusal([] { from_json("[1]"); }), mentions("not a strategy"));
  CHECK_THAT(refusal([] { from_json(std::string(100000, '[')); }), mentions("100 guesses deep"));

  CHECK_THAT(refusal_of(R"("root":)", R"("root";)"), mentions("line 3"));
  CHECK_THAT(refusal_of(R"("version": 1)", R"("version": 2)"), mentions("version 2"));
  CHECK_THAT(refusal_of(R"("pegs": 2)", R"("pegs": 2.5)"), mentions("whole number"));
  CHECK_THAT(refusal_of(R"("pegs": 2)", R"("pegs": 4294967298)"), mentions("too large"));
  CHECK_THAT(refusal_of(R"("pegs": 2)", R"("pegs": 1e999)"), mentions("too large"));
  CHECK_THAT(refusal_of(R"("22")", R"("23")"), mentions("after 12:1,0 11:0,0, '23' has a colour"));
  CHECK_THAT(refusal_of(R"("22")", "22"), mentions("text in quotes"));
  CHECK_THAT(refusal_of(R"({"guess": "21"})", "7"), mentions("\"guess\" is missing"));
  CHECK_THAT(refusal_of("0,2", "1,0"), mentions("given twice"));
  CHECK_THAT(refusal_of(R"("21")", R"("21", "Guess": "11")"), mentions("'Guess' is given twice"));
  CHECK_THAT(refusal_of("0,2", "1, 0"), mentions("two branches"));
  CHECK_THAT(refusal_of("0,2", "1,1"), mentions("cannot occur"));
  CHECK_THAT(refusal_of("0,2", "2,0"), mentions("ends the game"));
  CHECK_THAT(refusal_of("0,2", "two"), mentions("not a reply"));
}

TEST_CASE("a file cut at any byte is refused", "[basics]") {
  const std::string text = sample();
  for (std::size_t length = 0; length < text.rfind('}'); ++length) {
    CHECK_THROWS_AS(from_json(text.substr(0, length)), InputError);
  }
}

}  // namespace
}  // namespace perflab::mastermind::testing
