#include <algorithm>
#include <iostream>
#include <set>

#include "poker/all_hands.hpp"
#include "poker/all_ranks.hpp"
#include "poker/hand.hpp"
#include "poker/kernels/check_hands.hpp"
#include "reference.hpp"

namespace perflab::poker {
namespace {

// Many engines share an evaluator, which needs only one check.
template <class Check>
void for_each_evaluator(const Check& check) {
  std::set<HandRanker> checked;
  for (const auto& [name, engine] : every_engine()) {
    if (checked.insert(engine.evaluator.rank_hands).second) {
      INFO(name);
      on_every_instruction_set([&check, evaluator = engine.evaluator] { check(evaluator); });
    }
  }
  REQUIRE(checked.size() >= 9);
}

std::vector<Rank> plain_ranks(CardSet shared, std::span<const CardSet> hands) {
  std::vector<Rank> ranks(hands.size());
  std::ranges::transform(hands, ranks.begin(), [shared](CardSet hand) {
    return hand.overlaps(shared) ? no_rank : reference::rank(hand | shared);
  });
  return ranks;
}

constexpr const char* none = "none";

// The first hand that gets another rank than the expected one.
std::string first_misranked(const Evaluator& evaluator, CardSet shared,
                            std::span<const CardSet> hands, const std::vector<Rank>& expected) {
  constexpr Rank untouched = 0xFFFF;
  std::vector<Rank> ranks(hands.size() + 1, untouched);
  evaluator.rank_hands(shared, hands, ranks);
  if (ranks.back() != untouched) {
    return "one past the end";
  }

  const auto wrong = std::ranges::mismatch(expected, ranks).in1;
  return wrong == expected.end() ? none : to_text(hands[wrong - expected.begin()] | shared);
}

std::size_t count_above(const std::vector<Rank>& ranks, CardSet rival) {
  const Rank to_beat = reference::rank(rival);
  return std::ranges::count_if(ranks, [to_beat](Rank rank) { return rank > to_beat; });
}

CardSet in_all_suits(std::uint64_t faces) {
  return CardSet((faces & all_faces) * 0x0001'0001'0001'0001ULL);
}

// Short decks make the rare categories common.
std::vector<CardSet> seeded_hands(int size) {
  Random random(size);
  std::vector<CardSet> hands;
  for (int round = 0; round < 2000; ++round) {
    const std::array<CardSet, 4> decks{
        CardSet::deck(),
        CardSet::of_suit(round % 4, all_faces) | draw_cards(random, CardSet::deck(), 4),
        in_all_suits((0b111'1111 << (round % 7)) | (1 << ace)),
        in_all_suits(random.next() & random.next()) | draw_cards(random, CardSet::deck(), size)};

    for (std::size_t drawn = 0; drawn < 48; ++drawn) {
      hands.push_back(draw_cards(random, decks.at(drawn % decks.size()), size));
    }
  }
  return hands;
}

TEST_CASE("The plain rules give the known ranks", "[ranks]") {
  CHECK(reference::rank(parse_cards("7c5d4h3s2c")) == 1);
  CHECK(reference::rank(parse_cards("AcKdQhJs9c")) == 1277);
  CHECK(reference::rank(parse_cards("5c4d3h2sAc")) == 5854);
  CHECK(reference::rank(parse_cards("AsKsQsJsTs 2c 2d")) == 7462);
  CHECK(reference::rank(parse_cards("9c8d7h6s4c")) < reference::rank(parse_cards("Tc8d7h5s4c")));
}

TEST_CASE("Every evaluator ranks all five-card hands", "[ranks]") {
  const std::vector<CardSet> hands = reference::subsets(CardSet::deck(), 5);
  const std::vector<Rank> expected = plain_ranks(CardSet(), hands);
  REQUIRE(hands.size() == 2'598'960);

  for_each_evaluator([&](const Evaluator& evaluator) {
    CHECK(first_misranked(evaluator, CardSet(), hands, expected) == none);
  });
}

TEST_CASE("Every evaluator ranks and compares seeded hands of six and seven cards", "[ranks]") {
  for (const int size : {6, 7}) {
    const std::vector<CardSet> hands = seeded_hands(size);
    const std::vector<Rank> expected = plain_ranks(CardSet(), hands);

    for_each_evaluator([&](const Evaluator& evaluator) {
      CHECK(first_misranked(evaluator, CardSet(), hands, expected) == none);
      for (const CardSet rival : std::span(hands).first(4)) {
        CHECK(evaluator.count_winners(CardSet(), hands, rival) == count_above(expected, rival));
      }
    });
  }
}

TEST_CASE("Shared cards join batches of any length, and a clash gets no rank", "[ranks]") {
  Random random(3);
  for (const std::size_t length : {0, 1, 7, 8, 9, 31, 32, 33, 511, 513, 2047, 2048, 2049, 4100}) {
    const int shared_size = static_cast<int>(length % 6);
    const CardSet shared = draw_cards(random, CardSet::deck(), shared_size);
    const CardSet rival = draw_cards(random, CardSet::deck(), 7);

    std::vector<CardSet> hands(length);
    for (CardSet& hand : hands) {
      hand =
          draw_cards(random, CardSet::deck(), 5 + static_cast<int>(random.below(3)) - shared_size);
    }
    const std::vector<Rank> expected = plain_ranks(shared, hands);

    for_each_evaluator([&](const Evaluator& evaluator) {
      CHECK(first_misranked(evaluator, shared, hands, expected) == none);
      CHECK(evaluator.count_winners(shared, hands, rival) == count_above(expected, rival));
    });
  }
}

TEST_CASE("The first mask that is no hand is found wherever it stands", "[ranks]") {
  const CardSet five = parse_cards("AsKsQsJsTs");
  const std::array<CardSet, 6> faults{CardSet(),
                                      five.without_first(),
                                      five | parse_cards("2c3c4c"),
                                      five | CardSet(std::uint64_t{1} << 13),
                                      five | CardSet(std::uint64_t{1} << 63),
                                      CardSet::deck()};

  on_every_instruction_set([&] {
    const std::vector<CardSet> hands(21, five | parse_cards("2c2d"));
    CHECK(find_non_hand(hands) == hands.size());

    for (std::size_t place = 0; place < hands.size(); ++place) {
      for (const CardSet fault : faults) {
        std::vector<CardSet> masks = hands;
        masks.back() = CardSet();
        masks[place] = fault;
        CHECK(find_non_hand(masks) == place);
      }
    }
  });
}

TEST_CASE("The census has the known numbers, with and without suit symmetry", "[ranks]") {
  Engine engine = shipped_engine();
  const Census seven = engine.census(7);
  CHECK(seven.hands() == 133'784'560);
  CHECK(seven.distinct() == 4824);
  CHECK(seven.hands_of(Category::straight_flush) == 41'584);
  CHECK(seven.hands_of(Category::two_pair) == 31'433'400);
  CHECK(seven.hands_of(Category::high_card) == 23'294'460);

  const Census six = engine.census(6);
  CHECK(six.distinct() == 6075);
  engine.suit_symmetry = false;
  CHECK((engine.census(6).hands_of_rank == six.hands_of_rank));

  CHECK_THAT(refusal([&] { engine.census(8); }), mentions("not 8"));
}

TEST_CASE("The walk over all hands meets each once", "[ranks]") {
  std::vector<CardSet> met;
  for_all_hands(5, [&](CardSet shared, std::span<const CardSet> hands) {
    for (const CardSet hand : hands) {
      met.push_back(hand | shared);
    }
  });

  std::vector<CardSet> all = reference::subsets(CardSet::deck(), 5);
  std::ranges::sort(all);
  std::ranges::sort(met);
  CHECK((met == all));
}

TEST_CASE("Ranks that are kept from one row to the next are the hands' own", "[ranks]") {
  const Engine engine = shipped_engine();

  for (const int size : {5, 6, 7}) {
    std::uint64_t hands_met = 0;
    std::size_t row = 0;
    std::vector<Rank> afresh;
    for_all_ranks(engine.evaluator, size,
                  [&](CardSet shared, std::span<const CardSet> hands, std::span<const Rank> ranks) {
                    hands_met += hands.size();
                    if (size < 7 || ++row % 11 == 0) {
                      afresh.resize(hands.size());
                      engine.evaluator.rank_hands(shared, hands, afresh);
                      REQUIRE(std::ranges::equal(ranks, afresh));
                    }
                  });
    CHECK(hands_met == choose(deck_size, size));
  }
  CHECK(engine.winners_among_all(7, parse_cards("AcAd Kh 9s 4d")) == 53'561'140);
}

TEST_CASE("The shipped evaluators agree with the best of 21 on all hands", "[.][all-hands]") {
  const Evaluator evaluator = shipped_engine().evaluator;

  for (const int size : {5, 6, 7}) {
    std::uint64_t checked = 0;
    for_all_ranks(evaluator, size,
                  [&](CardSet shared, std::span<const CardSet> hands, std::span<const Rank> kept) {
                    const std::vector<Rank> expected = plain_ranks(shared, hands);
                    REQUIRE(std::ranges::equal(kept, expected));
                    on_every_instruction_set([&] {
                      REQUIRE(first_misranked(evaluator, shared, hands, expected) == none);
                    });
                    checked += hands.size();
                  });

    REQUIRE(checked == choose(deck_size, size));
    std::cout << "All " << checked << " hands of " << size << " cards agree.\n";
  }
}

}  // namespace
}  // namespace perflab::poker
