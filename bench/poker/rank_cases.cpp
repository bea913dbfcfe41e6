// random/n: how many of 2^20 seeded hands of n cards beat a pair of aces.
// ranks/n: the ranks of those hands, into memory.
// enumerate/n: how many of all hands of n cards beat that pair.
// census/n: the number of hands of each rank.
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "../common/runner.hpp"
#include "cases.hpp"
#include "common/random.hpp"
#include "poker/card_text.hpp"

namespace perflab::poker {
namespace {

struct Size {
  int cards;
  std::uint64_t random_winners;
  std::uint64_t all_winners;
};

constexpr std::array<Size, 3> sizes{
    {{5, 84'997, 210'084}, {6, 216'995, 4'206'904}, {7, 419'533, 53'561'140}}};

CardSet rival() { return parse_cards("AcAd Kh 9s 4d"); }

// Far more than a processor can learn the branches of.
std::vector<CardSet> seeded_hands(int cards) {
  Random random(1);
  std::vector<CardSet> hands(1 << 20);
  for (CardSet& hand : hands) {
    while (hand.size() < cards) {
      hand |= CardSet(Card::at(static_cast<int>(random.below(deck_size))));
    }
  }
  return hands;
}

// This also builds any tables, before the timing starts.
Rank rank_of_rival(const Evaluator& evaluator) {
  const CardSet hand = rival();
  Rank rank = no_rank;
  evaluator.rank_hands(CardSet(), {&hand, 1}, {&rank, 1});
  return rank;
}

Evaluator warm_evaluator() {
  const Evaluator evaluator = selected_engine().evaluator;
  rank_of_rival(evaluator);
  return evaluator;
}

void random_case(benchmark::State& state, Size size) {
  const Evaluator evaluator = warm_evaluator();
  const std::vector<CardSet> hands = seeded_hands(size.cards);
  const CardSet to_beat = rival();

  std::uint64_t winners = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    winners = evaluator.count_winners(CardSet(), hands, to_beat);
  }

  bench::report_answer(state, winners, size.random_winners);
  bench::report_counter(state, "hands", hands.size());
}

void ranks_case(benchmark::State& state, Size size) {
  const Evaluator evaluator = warm_evaluator();
  const std::vector<CardSet> hands = seeded_hands(size.cards);

  std::vector<Rank> ranks(hands.size());
  for ([[maybe_unused]] const auto iteration : state) {
    evaluator.rank_hands(CardSet(), hands, ranks);
  }

  const auto wins = [to_beat = rank_of_rival(evaluator)](Rank rank) { return rank > to_beat; };
  bench::report_answer(state, std::ranges::count_if(ranks, wins), size.random_winners);
  bench::report_counter(state, "hands", hands.size());
}

void enumerate_case(benchmark::State& state, Size size) {
  const Engine engine = selected_engine();
  const CardSet to_beat = rival();
  rank_of_rival(engine.evaluator);

  std::uint64_t winners = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    winners = engine.winners_among_all(size.cards, to_beat);
  }

  bench::report_answer(state, winners, size.all_winners);
  bench::report_counter(state, "hands", choose(deck_size, size.cards));
}

void census_case(benchmark::State& state, Size size) {
  const Engine engine = selected_engine();
  const Rank to_beat = rank_of_rival(engine.evaluator);

  Census census;
  for ([[maybe_unused]] const auto iteration : state) {
    census = engine.census(size.cards);
  }

  std::uint64_t winners = 0;
  for (int rank = to_beat + 1; rank <= best_rank; ++rank) {
    winners += census.hands_of_rank[rank];
  }
  bench::report_answer(state, winners, size.all_winners);
}

void register_for_each_size(const char* kind, void (*run)(benchmark::State&, Size)) {
  for (const Size size : sizes) {
    benchmark::RegisterBenchmark(fmt::format("{}/{}", kind, size.cards).c_str(), run, size);
  }
}

}  // namespace

void register_rank_cases() {
  register_for_each_size("random", random_case);
  register_for_each_size("ranks", ranks_case);
  register_for_each_size("enumerate", enumerate_case);
  register_for_each_size("census", census_case);
}

}  // namespace perflab::poker
