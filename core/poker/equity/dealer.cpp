#include "poker/equity/dealer.hpp"

#include <algorithm>
#include <numeric>

namespace perflab::poker {

Dealer::Dealer(std::span<const Seat> seats) : seats_(seats) {
  for (const Seat& seat : seats) {
    std::vector<std::uint64_t>& sums = sums_.emplace_back(seat.weights.begin(), seat.weights.end());
    std::partial_sum(sums.begin(), sums.end(), sums.begin());
  }
}

bool Dealer::try_freely(Random& random, Deal& deal) const {
  deal.used = CardSet();

  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    const std::vector<std::uint64_t>& sums = sums_[seat];
    const std::uint64_t ticket = random.below(sums.back());

    // Most ranges have no weights, and need no search.
    const bool is_even = sums.back() == sums.size() * full_weight;
    const std::size_t index =
        is_even ? ticket / full_weight : std::ranges::upper_bound(sums, ticket) - sums.begin();

    deal.holes[seat] = seats_[seat].holes[index];
    if (deal.used.overlaps(deal.holes[seat])) {
      return false;
    }
    deal.used |= deal.holes[seat];
  }
  return true;
}

double Dealer::try_in_turn(Random& random, Deal& deal) const {
  deal.used = CardSet();
  double shares_left = 1;

  for (std::size_t place = 0; place < seats_.size(); ++place) {
    const Seat& seat = seats_[place];
    const auto weight_left = [&](std::size_t index) -> std::uint64_t {
      return seat.holes[index].overlaps(deal.used) ? 0 : seat.weights[index];
    };

    std::uint64_t left = 0;
    for (std::size_t index = 0; index < seat.holes.size(); ++index) {
      left += weight_left(index);
    }
    if (left == 0) {
      return 0;
    }

    std::size_t index = 0;
    for (std::uint64_t ticket = random.below(left); ticket >= weight_left(index); ++index) {
      ticket -= weight_left(index);
    }

    deal.holes[place] = seat.holes[index];
    deal.used |= seat.holes[index];
    shares_left *= static_cast<double>(left) / static_cast<double>(sums_[place].back());
  }
  return shares_left;
}

Dealer::Odds Dealer::odds_of_success() const {
  constexpr int enough_successes = 64;
  constexpr int most_trials = 20'000;

  Random random(1);
  Deal deal;
  double weights = 0;
  int successes = 0;
  int trials = 0;

  for (; successes < enough_successes && trials < most_trials; ++trials) {
    const double weight = try_in_turn(random, deal);
    weights += weight;
    successes += weight > 0 ? 1 : 0;
  }
  return {.freely = weights / trials, .in_turn = static_cast<double>(successes) / trials};
}

double estimate_deals(std::span<const Seat> seats) {
  std::vector<Seat> even_seats(seats.begin(), seats.end());

  double with_clashes = 1;
  for (Seat& seat : even_seats) {
    std::ranges::fill(seat.weights, full_weight);
    with_clashes *= static_cast<double>(seat.holes.size());
  }
  return with_clashes * Dealer(even_seats).odds_of_success().freely;
}

}  // namespace perflab::poker
