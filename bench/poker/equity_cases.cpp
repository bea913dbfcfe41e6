// equity/NAME: exact equity on one thread. The answer is the first player's wins.
#include <string>
#include <vector>

#include "../common/runner.hpp"
#include "cases.hpp"
#include "poker/card_text.hpp"

namespace perflab::poker {
namespace {

struct Matchup {
  std::string name;
  std::vector<std::string> ranges;
  std::string board;
  std::uint64_t first_wins;
};

std::vector<Matchup> matchups() {
  const std::string wide = "22+,A2s+,KTs+,ATo+";
  return {
      {"aces-v-kings", {"AhAs", "KdKc"}, "", 1'388'072},
      {"four-hands", {"AhKh", "QsQd", "JcTc", "7s6s"}, "", 353'143},
      {"queens-v-tens", {"QQ+", "TT+"}, "", 484'876'704},
      {"premium-v-random", {"QQ+,AKs", "random"}, "", 36'601'922'580},
      {"random-v-random", {"random", "random"}, "", 1'334'125'369'292},
      {"three-way-flop", {"QQ+,AKs", "77+,AQ", "random"}, "Th7d2s", 483'249'681},
      {"three-way-river", {"22+,A2+", "K2+,Q2+", "random"}, "Th7d2s8hJh", 19'552'068},
      {"three-wide-flop", {wide, wide, wide}, "Th7d2s", 928'825'324},
      {"three-wide", {wide, wide, wide}, "", 1'867'434'305'208},
  };
}

void equity_case(benchmark::State& state, const Matchup& matchup) {
  const Engine engine = selected_engine();

  Problem problem{.ranges = {}, .board = parse_cards(matchup.board)};
  for (const std::string& text : matchup.ranges) {
    problem.ranges.push_back(parse_range(text));
  }

  // Builds any tables, before the timing starts.
  Equity equity = engine.equity(problem, {.samples = 1}, {.threads = 1});
  for ([[maybe_unused]] const auto iteration : state) {
    equity = engine.equity(problem, {}, {.threads = 1});
  }

  bench::report_answer(state, equity.players[0].wins, matchup.first_wins);
  bench::report_counter(state, "ranked", equity.counters.hands_ranked);
  bench::report_counter(state, "showdowns", equity.counters.showdowns);
  bench::report_counter(state, "counts", equity.counters.counts);
}

}  // namespace

void register_equity_cases() {
  for (const Matchup& matchup : matchups()) {
    benchmark::RegisterBenchmark(("equity/" + matchup.name).c_str(), equity_case, matchup);
  }
}

}  // namespace perflab::poker
