#include "poker/equity/tally.hpp"

#include <algorithm>
#include <cassert>

namespace perflab::poker {

Tally& Tally::operator+=(const Tally& other) {
  total += other.total;
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    seats[seat].wins += other.seats[seat].wins;
    seats[seat].ties += other.seats[seat].ties;
    seats[seat].tied_pots += other.seats[seat].tied_pots;
  }

  counters.hands_ranked += other.counters.hands_ranked;
  counters.showdowns += other.counters.showdowns;
  counters.counts += other.counters.counts;
  return *this;
}

void Tally::repeat(int times) {
  const auto repeat_amount = [times](Amount& amount) {
    amount.count *= times;
    amount.weight *= times;
  };

  repeat_amount(total);
  for (WinsAndTies& pots : seats) {
    repeat_amount(pots.wins);
    repeat_amount(pots.ties);
    pots.tied_pots *= times;
  }
}

Equity Tally::as_equity(const Table& table) const {
  // Rounding must not lift a certain win above 1.
  const auto share = [this](double weight) { return std::min(1.0, weight / total.weight); };

  std::vector<PlayerEquity> players(table.seats.size());
  for (std::size_t seat = 0; seat < players.size(); ++seat) {
    const WinsAndTies& pots = seats[seat];
    assert(pots.wins.count + pots.ties.count <= total.count);
    const double equity = share(pots.wins.weight + pots.tied_pots);

    players[table.seats[seat].player] = {.combos = table.seats[seat].holes.size(),
                                         .wins = pots.wins.count,
                                         .ties = pots.ties.count,
                                         .win_chance = share(pots.wins.weight),
                                         .tie_chance = share(pots.ties.weight),
                                         .equity = equity,
                                         .low = equity,
                                         .high = equity};
  }
  return {.total = total.count, .players = players, .counters = counters};
}

}  // namespace perflab::poker
