#include "poker/hand.hpp"

#include "reference.hpp"

namespace perflab::poker {
namespace {

std::string in_words(std::string_view cards) {
  const BestFive five = best_five(parse_cards(cards));

  std::string text = describe(five) + ":";
  for (const Card card : five.cards) {
    text.append(" ").append(to_text(card));
  }
  return text;
}

TEST_CASE("The best five stand in the order in which they decide", "[basics]") {
  CHECK(in_words("2c 4d 7h 9s Jc Qd Ah") == "ace high: Ah Qd Jc 9s 7h");
  CHECK(in_words("6c 6d 2h 9s Jc") == "pair of sixes: 6d 6c Jc 9s 2h");
  CHECK(in_words("Kc Kd 7h 7s 5c 5d 2h") == "two pair, kings and sevens: Kd Kc 7s 7h 5d");
  CHECK(in_words("3c 3d 3h As Kc 9d") == "three threes: 3h 3d 3c As Kc");
  CHECK(in_words("Ac 2d 3h 4s 5c Kd") == "straight, five high: 5c 4s 3h 2d Ac");
  CHECK(in_words("Ac 2d 3h 4s 5c 6d") == "straight, six high: 6d 5c 4s 3h 2d");
  CHECK(in_words("2h 3h 7h 9h Jh Kh As") == "flush, king high: Kh Jh 9h 7h 3h");
  CHECK(in_words("7c 7d 7h Ks Kc 2d 2h") == "full house, sevens over kings: 7h 7d 7c Ks Kc");
  CHECK(in_words("7c 7d 7h Ks Kc Kd 2h") == "full house, kings over sevens: Ks Kd Kc 7h 7d");
  CHECK(in_words("2c 2d 2h 2s 5c 5d Th") == "four twos: 2s 2h 2d 2c Th");
  CHECK(in_words("Ad 2d 3d 4d 5d 6c") == "straight flush, five high: 5d 4d 3d 2d Ad");
  CHECK(in_words("As Ks Qs Js Ts 9s") == "royal flush: As Ks Qs Js Ts");
}

TEST_CASE("One hand's rank, category and best five follow the plain rules", "[ranks]") {
  Random random(5);
  for (int round = 0; round < 20'000; ++round) {
    const CardSet deck = draw_cards(random, CardSet::deck(), 12 + (round % 20));
    const CardSet hand = draw_cards(random, deck, 5 + (round % 3));
    const BestFive five = best_five(hand);

    CardSet kept;
    for (const Card card : five.cards) {
      kept |= CardSet(card) & hand;
    }

    INFO(to_text(hand));
    REQUIRE(rank_hand(hand) == reference::rank(hand));
    REQUIRE(five.rank == reference::rank(hand));
    REQUIRE(five.rank == reference::rank(kept));
    REQUIRE(category_of(five.rank) == reference::category(kept));
  }
}

TEST_CASE("What is no hand is refused", "[basics]") {
  const CardSet four = parse_cards("AsKsQsJs");
  CHECK_THAT(refusal([&] { rank_hand(four); }), mentions("not 4"));
  CHECK_THAT(refusal([&] { best_five(four | parse_cards("2c3c4c5c")); }), mentions("not 8"));
  CHECK_THAT(refusal([&] { rank_hand(four | CardSet(1U << 13)); }), mentions("no cards"));
}

}  // namespace
}  // namespace perflab::poker
