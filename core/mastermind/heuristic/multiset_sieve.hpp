// A first and coarser bound on every multiset, in a byte each.
#pragma once

#include <span>
#include <vector>

#include "mastermind/heuristic/multiset_game.hpp"
#include "mastermind/heuristic/secret_groups.hpp"
#include "mastermind/kernels/bound_multisets.hpp"

namespace perflab::mastermind {

class MultisetSieve {
 public:
  // With more, the classes outgrow the kernel's tables and the bounds are too weak.
  static constexpr std::size_t max_secrets = 48;

  static constexpr std::size_t max_grouped_secrets = 0xFFFF;

  explicit MultisetSieve(const MultisetGame& game);

  void bound(std::span<const Code> secrets);

  // The same for larger sets, under Knuth's heuristic alone.
  void bound_largest_parts(const SecretGroups& groups, std::size_t secrets);

  // Removes the first of the multisets with the lowest bound. A list is valid until the next one.
  MultisetList take_best();

  // The others that pass the filter, and whose bound is below `mark`.
  MultisetList below(const RankedGuess& mark, const ColorFilter& filter);

  // A key is twice the bound, plus 1 for a multiset that holds no secret. Under Knuth's heuristic
  // and below 512 secrets, the bound is in whole ranks. Otherwise its unit may be larger.
  int lowest_key() const;
  MultisetList with_key(int key, const ColorFilter& filter);

 private:
  PegColumns columns_of(Code secret) const;

  const MultisetGame& game_;

  int shift_ = 0;  // The unit of the keys is 2^shift_.
  int shift_of_classes_;
  ClassKeys classes_;
  std::vector<PegColumns> secrets_;
  std::vector<GroupColumns> groups_;
  std::vector<std::uint8_t> keys_;

  const Multiset* taken_ = nullptr;
  std::vector<std::uint64_t> marks_;
  std::vector<const Multiset*> listed_;
};

}  // namespace perflab::mastermind
