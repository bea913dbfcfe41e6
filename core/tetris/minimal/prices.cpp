#include "tetris/minimal/prices.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace perflab::tetris {
namespace {

constexpr double rounding_error = 1e-6;

// The step is halved after this many rounds without a better bound, until it is this small.
constexpr int patience = 8;
constexpr double smallest_step = 0.01;

void evaluate(const Needs& needs, const std::vector<double>& prices, Relaxation& relaxation) {
  std::ranges::fill(relaxation.slacks, 1.0);
  relaxation.bound = 0;
  for (std::size_t need = 0; need < needs.size(); ++need) {
    if (prices[need] > 0) {
      relaxation.bound += prices[need];
      for (const std::uint32_t solution : needs[need]) {
        relaxation.slacks[solution] -= prices[need];
      }
    }
  }

  for (const double slack : relaxation.slacks) {
    relaxation.bound += std::min(slack, 0.0);
  }
}

// Raises the prices of needs that the negative slacks miss, and lowers those that they meet twice.
void move_prices(const Needs& served, const Relaxation& relaxation, double distance,
                 std::vector<double>& prices) {
  std::vector<double> direction(prices.size(), 1.0);
  for (std::size_t solution = 0; solution < served.size(); ++solution) {
    if (relaxation.slacks[solution] < 0) {
      for (const std::uint32_t need : served[solution]) {
        direction[need] -= 1;
      }
    }
  }

  double length = 0;
  for (std::size_t need = 0; need < prices.size(); ++need) {
    length += prices[need] > 0 || direction[need] > 0 ? direction[need] * direction[need] : 0;
  }
  for (std::size_t need = 0; need < prices.size(); ++need) {
    prices[need] =
        std::max(0.0, prices[need] + (distance * direction[need] / std::max(length, 1.0)));
  }
}

// By solution, the needs that it meets.
Needs served_by(const Needs& needs, std::size_t solutions) {
  Needs served(solutions);
  for (std::uint32_t need = 0; need < needs.size(); ++need) {
    for (const std::uint32_t solution : needs[need]) {
      served[solution].push_back(need);
    }
  }
  return served;
}

}  // namespace

std::size_t rounded_up(double bound) {
  return static_cast<std::size_t>(std::max(0.0, std::ceil(bound - rounding_error)));
}

Relaxation relax(const Needs& needs, std::size_t solutions, std::size_t enough, int rounds,
                 std::vector<double>& prices) {
  const Needs served = served_by(needs, solutions);

  Relaxation best{.slacks = std::vector<double>(solutions)};
  evaluate(needs, prices, best);

  Relaxation latest = best;
  std::vector<double> tried = prices;
  double step = 1;
  for (int failures = 0; rounds-- > 0 && step > smallest_step && rounded_up(best.bound) < enough;) {
    move_prices(served, latest, step * (static_cast<double>(enough) - latest.bound), tried);
    evaluate(needs, tried, latest);

    if (latest.bound > best.bound) {
      best = latest;
      prices = tried;
      failures = 0;
    } else if (++failures % patience == 0) {
      step /= 2;
    }
  }
  return best;
}

Choice priced_cover(const Needs& needs, const Relaxation& relaxation) {
  const Needs served = served_by(needs, relaxation.slacks.size());
  const auto slack_of = [&](std::uint32_t solution) { return relaxation.slacks[solution]; };

  Choice cover;
  std::vector<int> times_met(needs.size());
  for (std::size_t need = 0; need < needs.size(); ++need) {
    if (times_met[need] == 0) {
      cover.push_back(*std::ranges::min_element(needs[need], {}, slack_of));
      for (const std::uint32_t met : served[cover.back()]) {
        ++times_met[met];
      }
    }
  }

  Choice kept;
  std::ranges::sort(cover, std::ranges::greater(), slack_of);
  for (const std::uint32_t solution : cover) {
    if (std::ranges::any_of(served[solution], [&](auto need) { return times_met[need] == 1; })) {
      kept.push_back(solution);
      continue;
    }
    for (const std::uint32_t need : served[solution]) {
      --times_met[need];
    }
  }
  return kept;
}

}  // namespace perflab::tetris
