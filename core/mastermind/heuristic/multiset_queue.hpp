// The multisets that one set of secrets must try, each with a bound on its arrangements.
#pragma once

#include <span>
#include <vector>

#include "common/threads.hpp"
#include "mastermind/heuristic/multiset_game.hpp"

namespace perflab::mastermind {

class MultisetQueue {
 public:
  struct Entry {
    const Multiset& multiset;
    const ClassSizes& sizes;
    RankedGuess bound;  // No arrangement is lower.
  };

  explicit MultisetQueue(const MultisetGame& game) : game_(game) {}

  // The game's multisets that pass the filter. The list is valid until the next call.
  MultisetList allowed_by(const ColorFilter& filter);

  // Bounds the multisets, and queues those that the rules allow. They must be ascending.
  void fill(const SecretTable& secrets, MultisetList multisets, const Threads& threads);

  std::size_t size() const { return order_.size(); }
  Entry operator[](std::size_t place) const { return entry(order_[place]); }

  // Removes the entry with the lowest bound.
  Entry take_best();

  // Keeps only the entries whose bound is below `mark`.
  void keep_below(const RankedGuess& mark);

  // Brings the lower bounds forward.
  void sort_roughly();

 private:
  // The rank and, in the lowest bit, whether it takes an outsider. The multisets are ascending,
  // so keys and then indexes order the entries as their bounds do.
  struct Place {
    std::uint64_t key = 0;
    std::uint64_t index = 0;
  };

  Entry entry(const Place& place) const {
    const Multiset& multiset = *multisets_[place.index];
    return {multiset, sizes_[place.index], {place.key / 2, place.key % 2 != 0, multiset.lowest}};
  }

  void measure(const SecretTable& secrets, const Threads& threads);

  const MultisetGame& game_;
  std::vector<const Multiset*> allowed_;
  MultisetList multisets_;
  std::vector<ClassSizes> sizes_;
  std::vector<Place> order_;
  std::vector<Place> unsorted_;
};

}  // namespace perflab::mastermind
