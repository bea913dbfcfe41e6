#include "mastermind/heuristic/largest_part_scan.hpp"

#include <algorithm>

namespace perflab::mastermind {

Code LargestPartScan::best_guess(const SecretTable& secrets, MultisetSieve& sieve,
                                 const ColorFilter& filter, HeuristicCounters& counters) const {
  RankedGuess best{.rank = secrets.size() - 1, .guess = Code(0xFFFF'FFFF)};

  for (int key = sieve.lowest_key(); key <= 0xFF; ++key) {
    RankedGuess bound{static_cast<GuessRank>(key / 2), key % 2 != 0, Code()};
    if (best <= bound) {
      break;
    }

    for (const Multiset* const multiset : sieve.with_key(key, filter)) {
      bound.guess = multiset->lowest;
      if (best <= bound) {
        break;
      }
      improve(secrets, *multiset, bound, best, counters);
    }
  }
  return best.guess;
}

void LargestPartScan::improve(const SecretTable& secrets, const Multiset& multiset,
                              const RankedGuess& bound, RankedGuess& best,
                              HeuristicCounters& counters) const {
  const Arrangements& arrangements = game_.multisets.arrangements(multiset);
  const std::span<const Code> labels = arrangements.codes();
  LabelRows rows = arrangements.rows();
  rows.palette = palette_of(multiset);

  // If the multiset can at best tie, only its arrangements below the best guess can win.
  if (RankedGuess{bound.rank, bound.is_outsider, best.guess} == best) {
    std::size_t lower = cache_line;
    while (lower < rows.count && painted(labels[lower], rows.palette) < best.guess) {
      lower += cache_line;
    }
    rows.count = std::min(rows.count, lower);
  }

  ++counters.multisets;
  counters.scores += secrets.size() * rows.count;

  const auto allowed = static_cast<int>(rank_to_beat(best, bound.is_outsider, bound.guess)) + 1;
  const LeastLargest found = kernel_(secrets, multiset, rows, allowed);
  if (found.largest_part != LeastLargest::none) {
    best = std::min(best, {static_cast<GuessRank>(found.largest_part - 1), found.is_outsider,
                           painted(labels[found.lane], rows.palette)});
  }
}

}  // namespace perflab::mastermind
