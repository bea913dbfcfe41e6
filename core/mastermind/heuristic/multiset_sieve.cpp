#include "mastermind/heuristic/multiset_sieve.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "mastermind/kernels/shortlist.hpp"

namespace perflab::mastermind {

// The unit makes a pair of secrets cost 1 or 2.
MultisetSieve::MultisetSieve(const MultisetGame& game)
    : game_(game),
      shift_of_classes_(std::max(0, 62 - std::countl_zero(game.cost(2)))),
      classes_{.takes_largest = game.cost.takes_largest(), .pegs = game.rules.pegs},
      keys_(round_up(game.multisets.all().size(), cache_line)),
      marks_(keys_.size() / 64),
      listed_(keys_.size()) {
  for (int hits = 0; hits <= game.rules.pegs; ++hits) {
    for (std::uint32_t size = 0; size < classes_.by_size[hits].size(); ++size) {
      const GuessRank units =
          std::min<GuessRank>(game.bounds.of_class(hits, size) >> shift_of_classes_, 127);
      classes_.by_size[hits][size] = static_cast<std::uint8_t>(2 * units);
    }
  }
}

void MultisetSieve::bound(std::span<const Code> secrets) {
  secrets_.resize(secrets.size());
  std::ranges::transform(secrets, secrets_.begin(), [this](Code code) { return columns_of(code); });

  shift_ = shift_of_classes_;
  bound_multisets(secrets_, classes_, keys_);
}

void MultisetSieve::bound_largest_parts(const SecretGroups& groups, std::size_t secrets) {
  groups_.clear();
  for (std::size_t group = 0; group < groups.sizes().size(); ++group) {
    const PegColumns columns = columns_of(groups.samples()[group]);
    for (std::uint32_t left = groups.sizes()[group]; left > 0; left -= groups_.back().size) {
      groups_.push_back({columns, static_cast<std::uint8_t>(std::min(left, 0xFFU))});
    }
  }

  // The keys reach to a quarter of the set, which is more than a good guess leaves.
  shift_ = std::bit_width(secrets / 4 / 128);
  mastermind::bound_largest_parts(groups_, game_.rules.pegs, shift_, keys_);
}

PegColumns MultisetSieve::columns_of(Code secret) const {
  PegColumns columns{};
  ColorCounts seen{};
  for (int peg = 0; peg < game_.rules.pegs; ++peg) {
    const int color = secret.color_at(peg);
    columns[peg] = game_.multisets.those_with(color, ++seen[color]);
  }
  return columns;
}

// The compiler does this in vectors.
int MultisetSieve::lowest_key() const {
  std::uint8_t lowest = 0xFF;
  for (const std::uint8_t key : std::span(keys_).first(game_.multisets.all().size())) {
    lowest = std::min(lowest, key);
  }
  return lowest;
}

MultisetList MultisetSieve::with_key(int key, const ColorFilter& filter) {
  const std::span<const Multiset> all = game_.multisets.all();
  mark_equal(keys_, static_cast<std::uint8_t>(key), marks_);

  std::size_t count = 0;
  for (std::size_t word = 0; word < marks_.size(); ++word) {
    for (std::uint64_t rest = marks_[word]; rest != 0; rest &= rest - 1) {
      if (const std::size_t place = (64 * word) + std::countr_zero(rest); place < all.size()) {
        listed_[count] = &all[place];
        count += filter.allows(all[place].used) ? 1 : 0;
      }
    }
  }
  return std::span(listed_).first(count);
}

MultisetList MultisetSieve::take_best() {
  const std::span<const Multiset> all = game_.multisets.all();
  const void* const found = std::memchr(keys_.data(), lowest_key(), all.size());

  taken_ = &all[static_cast<const std::uint8_t*>(found) - keys_.data()];
  return {&taken_, 1};
}

MultisetList MultisetSieve::below(const RankedGuess& mark, const ColorFilter& filter) {
  const std::span<const Multiset> all = game_.multisets.all();
  const GuessRank units = std::min<GuessRank>(mark.rank >> shift_, 0xFF);

  // Keys below `tie` pass. An equal one does if its multiset starts below the mark's guess.
  const bool is_whole = units << shift_ == mark.rank;
  const GuessRank tie = is_whole ? (2 * units) + (mark.is_outsider ? 1 : 0) : 2 * (units + 1);
  const auto later = std::ranges::lower_bound(all, mark.guess, {}, &Multiset::lowest);
  const auto earlier_count = static_cast<std::size_t>(is_whole ? later - all.begin() : 0);

  std::size_t count = 0;
  const auto list_below = [&](GuessRank limit, std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      listed_[count] = &all[index];
      count += keys_[index] < limit ? 1 : 0;
    }
  };
  list_below(tie + 1, 0, earlier_count);
  list_below(tie, earlier_count, all.size());

  std::size_t kept = 0;
  for (const Multiset* const multiset : std::span(listed_).first(count)) {
    listed_[kept] = multiset;
    kept += multiset != taken_ && filter.allows(multiset->used) ? 1 : 0;
  }
  return std::span(listed_).first(kept);
}

}  // namespace perflab::mastermind
