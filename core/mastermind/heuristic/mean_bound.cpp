#include "mastermind/heuristic/mean_bound.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace perflab::mastermind {
namespace {

// Every bound is lowered by this share, which is far more than any rounding can add.
constexpr double safety = 1e-6;

// Of all splits with their mean, these cost least, as Lagrange's multipliers show. The weights
// fall with the blacks, and `flatness` takes them from all on no blacks, at 0, to even, at 1.
double weight_of(Heuristic heuristic, int black, int hits, double flatness) {
  switch (heuristic) {
    case Heuristic::knuth:
      return std::clamp(1 + (flatness * hits) - black, 0.0, 1.0);
    case Heuristic::expected_size:
      return std::max(0.0, 1 - ((1 - flatness) * black));
    default:
      return std::pow(flatness, black);
  }
}

double with_part(Heuristic heuristic, double cost, double share) {
  switch (heuristic) {
    case Heuristic::knuth:
      return std::max(cost, share);
    case Heuristic::expected_size:
      return cost + (share * share);
    default:
      return share > 0 ? cost + (share * std::log2(share)) : cost;
  }
}

struct Split {
  double mean = 0;
  double cost = 0;
};

Split best_split(Heuristic heuristic, int hits, double flatness) {
  std::array<double, max_pegs + 1> weights{};
  for (int black = 0; black <= hits; ++black) {
    weights[black] = weight_of(heuristic, black, hits, flatness);
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);

  Split split;
  for (int black = 0; black <= hits; ++black) {
    split.mean += black * weights[black] / sum;
    split.cost = with_part(heuristic, split.cost, weights[black] / sum);
  }
  return split;
}

}  // namespace

int MeanBound::OfClass::least_mean_for(double allowance) const {
  const auto first = std::ranges::partition_point(
      *shares_, [&](double share) { return cost_of(share) > allowance; });
  return std::max(0, (static_cast<int>(first - shares_->begin() - 1) * step_size) + 1);
}

bool MeanBound::exists_for(Heuristic heuristic) {
  return heuristic != Heuristic::most_parts && heuristic != Heuristic::simple;
}

// Each step takes the cost of the first split whose mean is safely above its own.
MeanBound::MeanBound(Heuristic heuristic, int pegs) : heuristic_(heuristic) {
  constexpr int splits = 512;

  for (int hits = 1; hits <= pegs; ++hits) {
    std::vector<double>& shares = shares_[hits];
    Split split;
    for (int number = 0; number <= splits; ++number) {
      split = best_split(heuristic, hits, static_cast<double>(number) / splits);
      while (static_cast<double>(shares.size() * step_size) + safety < split.mean * one_black) {
        shares.push_back(split.cost);
      }
    }
    shares.push_back(split.cost);
  }
}

MeanBound::OfClass MeanBound::of_class(int hits, std::uint32_t size) const {
  const double secrets = std::max(1U, size);
  const auto line = [&](double scale, double base) {
    return OfClass(shares_[hits], scale, base - (safety * (scale + std::abs(base))));
  };

  switch (heuristic_) {
    case Heuristic::knuth:
      return line(secrets, -1);
    case Heuristic::expected_size:
      return line(secrets * secrets / 2, -secrets / 2);
    default:
      return line(std::ldexp(secrets, 32), std::ldexp(secrets * std::log2(secrets), 32));
  }
}

}  // namespace perflab::mastermind
