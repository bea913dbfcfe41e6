// Sums over showdowns, seat by seat.
#pragma once

#include <array>
#include <cassert>

#include "poker/equity/table.hpp"
#include "poker/kernels/showdown.hpp"

namespace perflab::poker {

// Some showdowns: how many, and how likely they are together.
struct Amount {
  std::uint64_t count = 0;
  double weight = 0;

  static Amount of(std::uint64_t count, double weight_of_each) {
    return {count, static_cast<double>(count) * weight_of_each};
  }

  Amount& operator+=(const Amount& other) {
    count += other.count;
    weight += other.weight;
    return *this;
  }
};

struct WinsAndTies {
  Amount wins;
  Amount ties;

  // The weight of each tie, over the number of players who share it.
  double tied_pots = 0;

  void add(const Amount& pots, int sharers) {
    assert(sharers >= 1 && sharers <= static_cast<int>(most_players));
    if (sharers == 1) {
      wins += pots;
    } else {
      ties += pots;
      tied_pots += pots.weight / sharers;
    }
  }
};

struct Tally {
  Amount total;
  std::array<WinsAndTies, most_players> seats;
  WorkCounters counters;

  Tally& operator+=(const Tally& other);

  // Lets each showdown stand for several. The work stays what it was.
  void repeat(int times);

  // The shares in the problem's order of players, with no interval.
  Equity as_equity(const Table& table) const;
};

}  // namespace perflab::poker
