#include <algorithm>
#include <limits>

#include "common/tests/catch.hpp"
#include "mastermind/assistant/advice.hpp"
#include "mastermind/assistant/mistakes.hpp"
#include "mastermind/tests/reference.hpp"
#include "mastermind/turn_text.hpp"

namespace perflab::mastermind::testing {
namespace {

using perflab::testing::mentions;
using perflab::testing::refusal;

Reply parse_reply(std::string_view text, int pegs) {
  return TurnReader({.pegs = pegs}, Alphabet::standard(6)).reply(text);
}

Advice advice_for(const Question& question) {
  return advise(question, possible_secrets(question.rules, question.history));
}

TEST_CASE("replies are read as people type them", "[assistant]") {
  for (const char* text : {"1,2",
                           "1 2",
                           "12",
                           " 1, 2\r",
                           "(1,2)",
                           "1/2",
                           "1-2",
                           "1A2B",
                           "2b1a",
                           "1b2w",
                           "2W 1B",
                           "bww",
                           "WBW-",
                           "1 black, 2 white",
                           "2 whites and 1 black",
                           "1 bull 2 cows",
                           "1B2C",
                           "1b/2w",
                           "b,w,w",
                           "b1w2",
                           "white black white",
                           "1 red peg, 2 white pegs"}) {
    INFO(text);
    CHECK(parse_reply(text, 4) == Reply{1, 2});
  }
  for (const char* text :
       {"0", "-", "....", "none", "0,0", "0A0B", "no pegs", "no black, no white"}) {
    INFO(text);
    CHECK(parse_reply(text, 4) == Reply{0, 0});
  }

  CHECK(parse_reply("1," + std::string(200, ' ') + "2", 4) == Reply{1, 2});
  CHECK(parse_reply("2b", 4) == Reply{2, 0});
  CHECK(parse_reply("2A", 4) == Reply{2, 0});
  CHECK(parse_reply("0A2B", 4) == Reply{0, 2});
  CHECK(parse_reply("2w", 4) == Reply{0, 2});
}

TEST_CASE("a bare B follows the notation of the earlier replies", "[assistant]") {
  TurnReader reader({}, Alphabet::standard(6));
  CHECK(reader.reply("1A1B") == Reply{1, 1});
  CHECK(reader.reply("2B") == Reply{0, 2});
  CHECK(reader.reply("2 black") == Reply{2, 0});
  CHECK(reader.reply("2B") == Reply{2, 0});

  const Turn turn = reader.turn("1,1,2,3 = win");
  CHECK(turn.guess == Code(0x1123));
  CHECK(turn.reply == Reply{4, 0});
}

TEST_CASE("a reply that is unclear or impossible is refused", "[assistant]") {
  for (const char* text : {"", "2", "1,2,3", "1b2b", "1w1c", "-1,2", "bwx", "one"}) {
    INFO(text);
    CHECK_THAT(refusal([&] { parse_reply(text, 4); }), mentions("not a reply"));
  }
  CHECK_THAT(refusal([] { parse_reply("3,1", 4); }), mentions("nowhere else to go"));
  CHECK_THAT(refusal([] { parse_reply("bbwww", 4); }), mentions("more than 4 peg"));
  CHECK_THAT(refusal([] { parse_reply(std::string(101, '.'), 4); }), mentions("limit of 100"));
}

std::uint64_t secrets_after(const Rules& rules, std::vector<Turn> history, std::size_t turn,
                            Reply reply) {
  history[turn].reply = reply;
  return std::ranges::count_if(all_codes(rules),
                               [&](Code secret) { return fits(secret, history); });
}

TEST_CASE("the corrections are all the single changes that leave a secret", "[assistant]") {
  const Rules rules{3, 5};
  Random random(51);

  for (int contradictions = 0; contradictions < 40;) {
    std::vector<Turn> history(2 + random.below(3));
    for (Turn& turn : history) {
      turn.guess = random_code(rules, random);
      turn.reply = score(turn.guess, random_code(rules, random));
    }
    if (!possible_secrets(rules, history).empty()) {
      continue;
    }
    ++contradictions;

    const std::vector<Correction> corrections = corrections_for(rules, history);
    for (std::size_t turn = 0; turn < history.size(); ++turn) {
      for (Score score = 0; score <= winning_score(rules.pegs); ++score) {
        const auto found = std::ranges::find_if(corrections, [&](const Correction& correction) {
          return correction.turn == turn && correction.reply == reply_of(score);
        });
        REQUIRE((found == corrections.end() ? 0 : found->secrets) ==
                secrets_after(rules, history, turn, reply_of(score)));
      }
    }
  }
}

TEST_CASE("the smallest slip is offered first", "[assistant]") {
  // The reply 0,0 would leave more secrets, but it is two pegs away.
  const std::vector<Turn> history{{Code(0x1111), {1, 1}}};
  const Correction first = corrections_for({}, history).front();
  CHECK(first.turn == 0);
  CHECK(first.reply == Reply{1, 0});
}

int best_total_from_a_secret(Problem problem) {
  int best = std::numeric_limits<int>::max();
  for (const Code secret : possible_secrets(problem.rules, problem.history)) {
    problem.first = secret;
    best = std::min(best, unpruned_optimum(problem).value_or(best));
  }
  return best;
}

TEST_CASE("a first guess that must be able to win is the best that can", "[assistant]") {
  Random random(53);
  for (int trial = 0; trial < 60; ++trial) {
    const Rules rules{3, 5};
    const Problem problem{
        .rules = rules, .history = random_history(rules, 8, random), .first_can_win = true};

    const Solution solution = shipped_engine().solve_exact(problem);
    check_tree(problem, solution);
    CHECK(solution.optimum == best_total_from_a_secret(problem));
  }
}

TEST_CASE("a possible secret takes a tie with an outsider", "[assistant]") {
  const Advice advice = advice_for({.history = {{Code(0x6164), {2, 0}}, {Code(0x2244), {0, 1}}}});
  CHECK(advice.best.can_win);
  CHECK(advice.best.average_guesses == 28 / 12.0);
}

TEST_CASE("the advice is optimal, and shows why an outsider is", "[assistant]") {
  Random random(52);
  int outsiders = 0;

  for (int trial = 0; trial < 40; ++trial) {
    const Rules rules{3, 5};
    const Question question{.rules = rules, .history = random_history(rules, 7, random)};
    const Advice advice = advice_for(question);
    const auto secrets = static_cast<double>(possible_secrets(rules, question.history).size());

    Problem problem{.rules = rules, .history = question.history};
    const int optimum = unpruned_optimum(problem).value_or(0);
    problem.first = advice.best.guess;
    CHECK(unpruned_optimum(problem) == optimum);
    CHECK(advice.best.average_guesses == optimum / secrets);

    CHECK(advice.best.can_win == fits(advice.best.guess, question.history));
    CHECK(advice.possible_secret.has_value() == !advice.best.can_win);
    if (advice.possible_secret) {
      ++outsiders;
      CHECK(advice.possible_secret->can_win);
      CHECK(advice.possible_secret->average_guesses > advice.best.average_guesses);
      CHECK(advice.possible_secret->average_guesses == best_total_from_a_secret(problem) / secrets);
    }
  }
  CHECK(outsiders > 0);
}

TEST_CASE("an outlook measures the parts", "[assistant]") {
  // The secrets are 1231, 1232, 1233 and 1236.
  const Advice advice = advice_for(
      {.history = {{Code(0x1234), {3, 0}}, {Code(0x1235), {3, 0}}}, .heuristic = Heuristic::knuth});
  CHECK_FALSE(advice.best.can_win);
  CHECK(advice.best.parts == 3);
  CHECK(advice.best.bits == 1.5);

  const Outlook rival = advice.possible_secret.value_or(Outlook{});
  CHECK(rival.guess == Code(0x1231));
  CHECK(rival.largest_part == 3);
  CHECK(rival.expected_part == 2.5);
}

TEST_CASE("quick advice covers the classic game, and gives way on hard ones", "[assistant]") {
  const auto quick = [](const Question& question) {
    return advise_if_quick(question, possible_secrets(question.rules, question.history));
  };

  CHECK(quick({}).value_or(Advice{}).best.average_guesses == 5625 / 1296.0);
  CHECK_FALSE(quick({.rules = {5, 8}}));
  CHECK_FALSE(quick({.rules = {3, 15}, .history = {{Code(0x123), {0, 1}}}}));
}

TEST_CASE("a saved strategy is followed for as long as the game keeps to it", "[assistant]") {
  Strategy strategy = shipped_engine().solve_heuristic({}).strategy;
  const auto follow_after = [&](const std::vector<Turn>& history) {
    return follow(strategy, Alphabet::standard(6), history, possible_secrets({}, history))
        .best.guess;
  };

  CHECK(follow_after({}) == Code(0x1122));
  CHECK(follow_after({{Code(0x1122), {0, 3}}}) == Code(0x1213));
  CHECK_THAT(refusal([&] { follow_after({{Code(0x1123), {0, 3}}}); }),
             mentions("plays 1122 there"));

  strategy.root.next.clear();
  CHECK_THAT(refusal([&] { follow_after({{Code(0x1122), {0, 3}}}); }),
             mentions("no guess after 1122:0,3"));
}

}  // namespace
}  // namespace perflab::mastermind::testing
