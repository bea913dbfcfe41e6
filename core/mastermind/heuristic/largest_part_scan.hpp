#pragma once

#include "mastermind/heuristic/multiset_sieve.hpp"
#include "mastermind/kernels/least_largest.hpp"

namespace perflab::mastermind {

// Knuth's heuristic for a set whose sizes fit a byte. A rank is then just the largest part, so the
// sieve's keys are the multisets' bounds, and one kernel finds a multiset's best arrangement.
class LargestPartScan {
 public:
  explicit LargestPartScan(const MultisetGame& game)
      : game_(game), kernel_(least_largest_kernel(game.rules.pegs)) {}

  static bool serves(const MultisetGame& game, std::size_t secrets) {
    return game.cost.takes_largest() && !game.rules.consistent && secrets <= max_secrets_in_bytes;
  }

  // The sieve holds the bounds of these secrets.
  Code best_guess(const SecretTable& secrets, MultisetSieve& sieve, const ColorFilter& filter,
                  HeuristicCounters& counters) const;

 private:
  void improve(const SecretTable& secrets, const Multiset& multiset, const RankedGuess& bound,
               RankedGuess& best, HeuristicCounters& counters) const;

  const MultisetGame& game_;
  LeastLargestKernel kernel_;
};

}  // namespace perflab::mastermind
