#include "mastermind/heuristic/class_census.hpp"

#include <algorithm>
#include <bit>

#include "mastermind/kernels/for_pegs.hpp"

namespace perflab::mastermind {
namespace {

template <class Number, std::size_t Size>
void add(std::array<Number, Size>& sums, const std::array<Number, Size> more) {
  for (std::size_t place = 0; place < Size; ++place) {
    sums[place] = static_cast<Number>(sums[place] + more[place]);
  }
}

}  // namespace

bool ClassCensus::take(const SecretGroups& groups, const SecretTable& samples,
                       const Multiset& multiset, const ClassSizes& sizes, GuessRank limit) {
  hits_.resize(round_up(samples.size(), cache_line));
  game_.kernels.classify(samples, multiset, hits_.data());
  count(groups, multiset, sizes);

  limit_ = static_cast<double>(limit);
  cost_without_hits_ = static_cast<double>(game_.cost(sizes[0]));
  for (int hits = 1; hits <= game_.rules.pegs; ++hits) {
    bounds_[hits - 1] = game_.mean_bound->of_class(hits, sizes[hits]);
  }

  const Means highest = highest_means(multiset);
  const double least = least_rank(highest);
  if (least > limit_) {
    return false;
  }

  // Each class needs this mean even if all the others have their highest.
  for (int place = 0; place < game_.rules.pegs; ++place) {
    const MeanBound::OfClass& bound = bounds_[place];
    const double others = game_.cost.takes_largest() ? 0 : least - bound.at_mean(highest[place]);
    needed_[place] = static_cast<std::int16_t>(bound.least_mean_for(limit_ - others));
  }
  return true;
}

void ClassCensus::sift(std::span<const Code> arrangements, std::vector<Code>& passed) const {
  for_pegs(game_.rules.pegs, [&](auto pegs) {
    for (const Code labels : arrangements) {
      Means means{};
      for (int peg = 0; peg < pegs; ++peg) {
        add(means, added_[peg][labels.color_at(peg)]);
      }

      // A class that falls short sets its sign bit.
      Means spare{};
      std::ranges::transform(means, needed_, spare.begin(), std::minus());
      const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(spare);
      if (((words[0] | words[1]) & 0x8000'8000'8000'8000) == 0 &&
          (game_.cost.takes_largest() || least_rank(means) <= limit_)) {
        passed.push_back(labels);
      }
    }
  });
}

void ClassCensus::count(const SecretGroups& groups, const Multiset& multiset,
                        const ClassSizes& sizes) {
  const int labels = std::popcount(multiset.used);

  std::array<std::array<SecretGroups::ByPeg, max_pegs>, max_pegs + 1> by_class{};
  for (std::size_t group = 0; group < groups.sizes().size(); ++group) {
    auto& by_label = by_class[hits_[group]];
    for (int label = 0; label < labels; ++label) {
      add(by_label[label], groups.census(group, multiset.colors[label]));
    }
  }

  for (int hits = 1; hits <= game_.rules.pegs; ++hits) {
    const std::uint64_t each =
        ((std::uint64_t{MeanBound::one_black} << 32) / std::max(1U, sizes[hits])) + 1;
    for (int label = 0; label < labels; ++label) {
      for (int peg = 0; peg < game_.rules.pegs; ++peg) {
        const std::uint64_t added = ((by_class[hits][label][peg] * each) >> 32) + 1;
        added_[peg][label + 1][hits - 1] = static_cast<std::int16_t>(added);
      }
    }
  }
}

// No arrangement beats the best label at every peg, nor the best peg for every label.
ClassCensus::Means ClassCensus::highest_means(const Multiset& multiset) const {
  const auto raise = [](Means& highest, const Means means) {
    std::ranges::transform(highest, means, highest.begin(), std::ranges::max);
  };

  std::array<Means, max_pegs> best_labels{};
  Means by_labels{};
  for (int label = 0; label < std::popcount(multiset.used); ++label) {
    Means best_peg{};
    for (int peg = 0; peg < game_.rules.pegs; ++peg) {
      raise(best_peg, added_[peg][label + 1]);
      raise(best_labels[peg], added_[peg][label + 1]);
    }
    for (int copy = 0; copy < multiset.counts[label]; ++copy) {
      add(by_labels, best_peg);
    }
  }

  Means by_pegs{};
  for (const Means& best_label : best_labels) {
    add(by_pegs, best_label);
  }
  std::ranges::transform(by_pegs, by_labels, by_pegs.begin(), std::ranges::min);
  return by_pegs;
}

double ClassCensus::least_rank(const Means& means) const {
  double rank = cost_without_hits_;
  for (int place = 0; place < game_.rules.pegs; ++place) {
    const double cost = bounds_[place].at_mean(means[place]);
    rank = game_.cost.takes_largest() ? std::max(rank, cost) : rank + cost;
  }
  return rank;
}

}  // namespace perflab::mastermind
