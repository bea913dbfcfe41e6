#include <algorithm>
#include <set>

#include "common/tests/catch.hpp"
#include "mastermind/tests/reference.hpp"
#include "mastermind/verify.hpp"

namespace perflab::mastermind::testing {
namespace {

using perflab::testing::mentions;
using perflab::testing::refusal;

TEST_CASE("repeated colours are not counted twice", "[basics]") {
  const auto check = [](std::uint32_t secret, std::uint32_t guess, Reply expected) {
    CHECK(score(Code(secret), Code(guess)) == expected);
    CHECK(reply_by_definition(Code(secret), Code(guess), 4) == expected);
  };
  check(0x1234, 0x1111, {1, 0});
  check(0x1122, 0x2211, {0, 4});
  check(0x1223, 0x2124, {1, 2});
  check(0x1111, 0x2222, {0, 0});
  check(0xF1F1, 0xF1F1, {4, 0});
}

TEST_CASE("scores number the replies, with the win last", "[basics]") {
  for (int pegs = 1; pegs <= max_pegs; ++pegs) {
    std::set<Score> scores;
    for (int black = -1; black <= pegs + 1; ++black) {
      for (int white = -1; white <= pegs + 1; ++white) {
        if (can_occur({black, white}, pegs)) {
          CHECK(reply_of(score_of({black, white})) == Reply{black, white});
          scores.insert(score_of({black, white}));
        }
      }
    }
    CHECK(std::ssize(scores) == reply_count(pegs));
    CHECK(*scores.rbegin() == winning_score(pegs));
  }
}

TEST_CASE("a game's codes are listed once each, ascending", "[basics]") {
  for (const auto& [rules, count] :
       {std::pair(Rules{4, 6}, 1296U), {Rules{4, 10, false}, 5040U}, {Rules{8, 2}, 256U}}) {
    const std::vector<Code> codes = all_codes(rules);
    CHECK(codes.size() == count);
    CHECK(code_count(rules) == count);
    CHECK(std::ranges::adjacent_find(codes, std::greater_equal<>()) == codes.end());
    CHECK(std::ranges::count_if(codes, [game = rules](Code code) { return allows(game, code); }) ==
          count);
  }
  CHECK(code_count({8, 15}) == 2'562'890'625);
}

TEST_CASE("impossible games are refused", "[basics]") {
  CHECK_THAT(refusal([] { validate(Rules{0, 6}); }), mentions("1 to 8"));
  CHECK_THAT(refusal([] { validate(Rules{9, 6}); }), mentions("1 to 8"));
  CHECK_THAT(refusal([] { validate(Rules{4, 1}); }), mentions("2 to 15"));
  CHECK_THAT(refusal([] { validate(Rules{4, 16}); }), mentions("2 to 15"));
  CHECK_THAT(refusal([] { validate(Rules{5, 4, false}); }), mentions("without repeats"));
}

TEST_CASE("impossible problems are refused", "[basics]") {
  const auto why = [](const Problem& problem) { return refusal([&] { validate(problem); }); };

  CHECK(why({.rules = {8, 4}}).empty());
  CHECK_THAT(why({.rules = {5, 10}}), mentions("at most 65536"));
  CHECK_THAT(why({.max_depth = 0}), mentions("at least 1"));
  CHECK_THAT(why({.first = Code(0x1237)}), mentions("not a code"));
  CHECK_THAT(why({.rules = {4, 6, false}, .first = Code(0x1123)}), mentions("repeats a colour"));
  CHECK_THAT(why({.history = {{Code(0x1111), {0, 1}}}}), mentions("no secret"));
}

TEST_CASE("codes are read as people type them", "[basics]") {
  const Alphabet colors("rgbyop");
  CHECK(colors.parse(" r G b p\r\n", 4) == Code(0x1236));
  CHECK(colors.spell(Code(0x1236)) == "RGBP");
  CHECK(Alphabet::standard(15).parse("fa19", 4) == Code(0xFA19));

  CHECK_THAT(refusal([&] { colors.parse("RGBX", 4); }), mentions("only RGBYOP"));
  CHECK_THAT(refusal([&] { colors.parse("RGB", 4); }), mentions("3 peg"));
  CHECK_THAT(refusal([] { return Alphabet("RGr"); }), mentions("R twice"));
  CHECK_THAT(refusal([] { return Alphabet("R\"G"); }), mentions("letters"));
  CHECK_THAT(refusal([] { return Alphabet("0123456789ABCDEF"); }), mentions("2 to 15"));
}

}  // namespace
}  // namespace perflab::mastermind::testing
