// Deals hole cards at random. A deal is as likely as the product of its hands' weights, unless two
// of them share a card.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "common/random.hpp"
#include "poker/equity/table.hpp"
#include "poker/kernels/showdown.hpp"

namespace perflab::poker {

struct Deal {
  std::array<CardSet, most_players> holes;
  CardSet used;
};

class Dealer {
 public:
  explicit Dealer(std::span<const Seat> seats);

  // Each seat draws from its whole range, and a clash fails the deal. The deals that succeed have
  // the right chances.
  bool try_freely(Random& random, Deal& deal) const;

  // Each seat draws from what the earlier ones leave. That overrates the deals which leave little,
  // so this returns the weight that puts it right: the product of the shares that were left. It is
  // 0 if a seat had nothing left.
  double try_in_turn(Random& random, Deal& deal) const;

  // Found by trials with a fixed seed.
  struct Odds {
    double freely = 0;
    double in_turn = 0;
  };
  Odds odds_of_success() const;

 private:
  std::span<const Seat> seats_;

  // For each seat, the running sums of its weights.
  std::vector<std::vector<std::uint64_t>> sums_;
};

// Roughly how many deals there are, whatever their weights.
double estimate_deals(std::span<const Seat> seats);

}  // namespace perflab::poker
