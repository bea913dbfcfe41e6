#include "mastermind/partition.hpp"

#include <algorithm>
#include <bit>

#include "mastermind/kernels/for_pegs.hpp"

namespace perflab::mastermind {

PartSizes part_sizes(std::span<const Code> secrets, Code guess) {
  const GuessScorer scorer(guess);

  PartSizes sizes{};
  for (const Code secret : secrets) {
    ++sizes[scorer.score(secret)];
  }
  return sizes;
}

void Partition::split(std::span<const Code> secrets, Code guess) {
  const GuessScorer scorer(guess);
  scores_.resize(secrets.size());
  secrets_.resize(secrets.size());
  sizes_ = {};
  ends_ = {};

  // 1. Measure the parts.
  for_pegs(scorer.pegs(), [&](auto pegs) {
    std::ranges::transform(secrets, scores_.begin(),
                           [scorer, pegs](Code secret) { return scorer.score(secret, pegs); });
  });

  std::uint64_t occurring = 0;
  for (const Score score : scores_) {
    ++sizes_[score];
    occurring |= std::uint64_t{1} << score;
  }
  occurring_ = occurring;

  // 2. Give each part its place, as an end that grows while the part is filled.
  std::uint32_t start = 0;
  for (std::uint64_t rest = occurring; rest != 0; rest &= rest - 1) {
    const int score = std::countr_zero(rest);
    ends_[score] = start;
    start += sizes_[score];
  }

  for (std::size_t index = 0; index < secrets.size(); ++index) {
    secrets_[ends_[scores_[index]]++] = secrets[index];
  }
}

}  // namespace perflab::mastermind
