#include <algorithm>
#include <cmath>

#include "reference.hpp"

namespace perflab::poker {
namespace {

void check_same_answer(const Equity& found, const Equity& expected) {
  constexpr double rounding = 1e-10;

  CHECK(found.exact);
  CHECK(found.total == expected.total);
  REQUIRE(found.players.size() == expected.players.size());
  for (std::size_t index = 0; index < found.players.size(); ++index) {
    const PlayerEquity& player = found.players[index];
    const PlayerEquity& plain = expected.players[index];

    CHECK(player.wins == plain.wins);
    CHECK(player.ties == plain.ties);
    CHECK(std::abs(player.win_chance - plain.win_chance) < rounding);
    CHECK(std::abs(player.tie_chance - plain.tie_chance) < rounding);
    CHECK(std::abs(player.equity - plain.equity) < rounding);
  }
}

std::string equity_refusal(const Problem& problem) {
  return refusal([&] { shipped_engine().equity(problem); });
}

// Each way to treat the last player, with and without symmetry, on every instruction set.
void check_each_method(const Problem& problem, const Equity& expected) {
  Engine engine = shipped_engine();
  for (const LastPlayer last_player :
       {LastPlayer::dealt, LastPlayer::counted, LastPlayer::paired}) {
    for (const bool uses_symmetry : {false, true}) {
      engine.last_player = last_player;
      engine.suit_symmetry = uses_symmetry;
      on_every_instruction_set([&] { check_same_answer(engine.equity(problem), expected); });
    }
  }
}

// A short deck makes clashes and ties common, and keeps the plain count quick.
Problem seeded_problem(Random& random, int players) {
  const int board_cards = static_cast<int>(random.below(6));
  const CardSet deck = draw_cards(random, CardSet::deck(), (2 * players) + 10);
  Problem problem{.ranges = {},
                  .board = draw_cards(random, deck, board_cards),
                  .dead = CardSet::deck().without(deck)};

  const std::uint64_t widest = 1 + (players > 4 ? 2 : 40 / (players * players));
  for (int player = 0; player < players; ++player) {
    Range& range = problem.ranges.emplace_back();
    for (std::uint64_t hands = 2 + random.below(widest); hands > 0; --hands) {
      const Weight weight = random.below(2) == 0 ? full_weight : 1 + random.below(full_weight);
      range.weights[draw_cards(random, deck.without(problem.board), 2)] = weight;
    }
  }
  return problem;
}

TEST_CASE("Exact equity matches the plain count on seeded problems", "[equity]") {
  Random random(8);
  for (int players = 2; players <= most_players; ++players) {
    for (int answered = 0; answered < testing::trials(6);) {
      const Problem problem = seeded_problem(random, players);
      const Equity expected = reference::equity(problem);

      INFO(players << " players, problem " << answered);
      if (expected.total == 0) {
        CHECK_FALSE(equity_refusal(problem).empty());
      } else {
        check_each_method(problem, expected);
        ++answered;
      }
    }
  }
}

TEST_CASE("Suit symmetry respects the board, dead cards, single hands and weights", "[equity]") {
  const std::string low_cards = "2c2d2h2s 3c3d3h3s 4c4d4h4s 5c5d5h5s 6c6d6h6s 7c7d7h7s 8c8d8h8s";
  const std::vector<Problem> problems{
      problem_of({"AA", "KQs"}, "", low_cards + "9c9d9h9s"),
      problem_of({"AA AhAs:0.5", "KQs"}, "", low_cards + "9c9d9h9s"),
      problem_of({"AsKs", "QQ JJ:0.25"}, "", low_cards),
      problem_of({"AKs", "QQ", "T9s"}, "JcJd", low_cards),
      problem_of({"AKs", "QQ+"}, "Jh9h", low_cards + "Tc"),
      problem_of({"AK", "random"}, "Jh9h2h8h"),
      problem_of({"TT+", "A2s+:0.3", "KQ"}, "Jh9h2c8cAd"),
  };

  for (const Problem& problem : problems) {
    INFO(problem.ranges[0].text << " against " << problem.ranges[1].text);
    check_each_method(problem, reference::equity(problem));
  }
}

TEST_CASE("Known hands on classes of boards match the plain count", "[equity]") {
  Random random(9);
  for (int trial = 0; trial < testing::trials(120); ++trial) {
    // Leaving out much of two suits makes flushes common.
    const CardSet thinned =
        CardSet::of_suit(trial % suit_count, all_faces) | CardSet::of_suit(0, all_faces);
    const int players = 2 + (trial % 5);
    const CardSet from = CardSet::deck().without(draw_cards(random, thinned, trial % 13));
    CardSet deck = draw_cards(random, from, (2 * players) + 13);

    Problem problem{.ranges = {}, .dead = CardSet::deck().without(deck)};
    problem.board = draw_cards(random, deck, static_cast<int>(random.below(6)));
    deck = deck.without(problem.board);
    for (int player = 0; player < players; ++player) {
      const CardSet hole = draw_cards(random, deck, 2);
      problem.ranges.emplace_back().weights[hole] = 1 + random.below(full_weight);
      deck = deck.without(hole);
    }

    INFO("problem " << trial);
    check_same_answer(shipped_engine().equity(problem), reference::equity(problem));
  }
}

TEST_CASE("Counting two players at once keeps tiny weights beside hands that clash", "[equity]") {
  const Problem problem = problem_of(
      {"AhKh 22:0.000000001", "AhQh 33:0.000000001", "AhJh 44:0.000000001", "TT"}, "9h8h3c2d");
  check_each_method(problem, reference::equity(problem));
}

TEST_CASE("Four wide ranges in slices match the count of the last player", "[equity]") {
  for (const char* widest : {"random", "random,AA:0.5"}) {
    const Problem problem = problem_of({"QQ+", "22+,AT+", widest, "A2+,K2+"}, "Th7d2s8h9h");
    Engine engine = shipped_engine();
    engine.last_player = LastPlayer::counted;
    const Equity expected = engine.equity(problem);

    engine.last_player = LastPlayer::paired;
    check_same_answer(engine.equity(problem), expected);
  }
}

TEST_CASE("Every engine gives the same equity", "[equity]") {
  const Problem problem = problem_of({"AKs", "QQ JJ:0.5", "9h8h"}, "Th7h2h");
  const Equity expected = reference::equity(problem);

  for (const auto& [name, engine] : every_engine()) {
    INFO(name);
    check_same_answer(engine.equity(problem), expected);
  }
}

TEST_CASE("Whole pre-flop jobs have the counts that OMPEval finds", "[equity]") {
  const Equity pairs = shipped_engine().equity(problem_of({"AhAs", "KdKc"}));
  CHECK(pairs.total == 1'712'304);
  CHECK(pairs.players[0].wins == 1'388'072);
  CHECK(pairs.players[1].ties == 6538);

  const Equity wide = shipped_engine().equity(problem_of({"random", "QQ+,AKs"}));
  CHECK(wide.total == 46'146'592'800);
  CHECK(wide.players[1].wins == 36'601'922'580);
  CHECK(wide.players[1].combos == 22);
}

TEST_CASE("Slices and threads change no digit", "[equity]") {
  const Problem problem = problem_of({"22+:0.3,AK", "A2+:0.7", "K9+"}, "Th7d2s");
  Engine engine = shipped_engine();

  std::vector<Equity> answers;
  for (const LastPlayer last_player :
       {LastPlayer::dealt, LastPlayer::counted, LastPlayer::paired}) {
    engine.last_player = last_player;
    answers.push_back(engine.equity(problem, {}, {.threads = 1}));
    CHECK(engine.equity(problem, {}, {.threads = 8}).players[0].equity ==
          answers.back().players[0].equity);
  }
  check_same_answer(answers[0], answers[1]);
  check_same_answer(answers[0], answers[2]);
}

TEST_CASE("A problem that cannot be dealt is explained", "[equity]") {
  const auto why = [](const std::vector<std::string>& ranges, const char* board, const char* dead) {
    return equity_refusal(problem_of(ranges, board, dead));
  };

  CHECK_THAT(why({"AA"}, "", ""), mentions("2 to 9 players, not 1"));
  CHECK_THAT(why(std::vector<std::string>(10, "random"), "", ""), mentions("not 10"));
  CHECK_THAT(why({"AhKh", "AhQd"}, "", ""), mentions("player 1 holds Ah"));
  CHECK_THAT(why({"AA", "KK"}, "AcAdAh", ""), mentions("nothing left of 'AA'"));
  CHECK_THAT(why({"AA", "KhKs"}, "", "Ks"), mentions("dead cards holds Ks"));
  CHECK_THAT(why({"AA", "KK"}, "2c3c4c", "4c"), mentions("4c cannot be both"));
  CHECK_THAT(why({"AA", "KK"}, "2c3c4c5c6c7c", ""), mentions("at most 5 cards"));
  CHECK_THAT(why({"AA", "random", "AA", "AA"}, "", ""), mentions("cannot deal 'AA', 'AA', 'AA'"));

  Problem problem = problem_of({"AA", "KK"});
  problem.dead = CardSet::deck().without(parse_cards("AcAd KcKd 2c3c4c5c"));
  CHECK_THAT(equity_refusal(problem), mentions("too few"));

  problem = problem_of({"AA", "KK"});
  problem.ranges[0].weights[parse_cards("2c")] = full_weight;
  CHECK_THAT(equity_refusal(problem), mentions("pairs of cards"));
}

TEST_CASE("A long job is forecast before it starts, and a stop gives a sample", "[equity]") {
  double forecast = 0;
  const RunControl control{
      .threads = 1,
      .should_stop = [&] { return forecast > 0; },
      .on_progress =
          [&](const Progress& now) { forecast = now.forecast.value_or(Seconds()).count(); }};

  const Equity equity =
      shipped_engine().equity(problem_of(std::vector<std::string>(4, "random")), {}, control);
  CHECK(forecast > 3600);
  CHECK(equity.stopped);
  CHECK_FALSE(equity.exact);
  CHECK(std::abs(equity.players[0].equity - 0.25) < 0.01);

  CHECK_FALSE(shipped_engine()
                  .equity(problem_of({"AA", "KK"}), {}, {.on_progress = control.on_progress})
                  .stopped);
  CHECK(forecast < 1);
}

TEST_CASE("An exact job whose counts would overflow is refused", "[equity]") {
  const Problem problem = problem_of(std::vector<std::string>(6, "random"));
  CHECK_THROWS_AS(shipped_engine().equity(problem), TooManyShowdowns);
}

}  // namespace
}  // namespace perflab::poker
