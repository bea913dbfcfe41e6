// Rules out arrangements of a multiset without a look at any secret.
//
// A *census* counts how many secrets of a class have each colour at each peg. An arrangement's
// blacks against the whole class are then a sum over its pegs, and their mean bounds its rank.
#pragma once

#include <array>
#include <vector>

#include "mastermind/heuristic/multiset_game.hpp"
#include "mastermind/heuristic/secret_groups.hpp"

namespace perflab::mastermind {

class ClassCensus {
 public:
  explicit ClassCensus(const MultisetGame& game) : game_(game) {}

  // `samples` holds those of the groups. Tells whether any arrangement may be within the limit.
  bool take(const SecretGroups& groups, const SecretTable& samples, const Multiset& multiset,
            const ClassSizes& sizes, GuessRank limit);

  // Appends the arrangements, in labels, whose rank may be within the limit.
  void sift(std::span<const Code> arrangements, std::vector<Code>& passed) const;

 private:
  // A MeanBound's mean for each class, from 1 hit on.
  using Means = std::array<std::int16_t, max_pegs>;

  void count(const SecretGroups& groups, const Multiset& multiset, const ClassSizes& sizes);
  Means highest_means(const Multiset& multiset) const;
  double least_rank(const Means& means) const;

  const MultisetGame& game_;
  std::vector<std::uint8_t> hits_;

  // What a label at a peg adds to the means, rounded up.
  alignas(16) std::array<std::array<Means, max_pegs + 1>, max_pegs> added_{};
  alignas(16) Means needed_{};
  std::array<MeanBound::OfClass, max_pegs> bounds_;
  double cost_without_hits_ = 0;
  double limit_ = 0;
};

}  // namespace perflab::mastermind
