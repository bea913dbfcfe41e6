#include "mastermind/exact/search/multiset_ranking.hpp"

#include <algorithm>
#include <array>

#include "mastermind/kernels/judge_multisets.hpp"

namespace perflab::mastermind {

namespace {

// The work for a class's gains grows with the square of its groups, and a small one gains little.
constexpr std::size_t most_groups_for_gains = 256;
constexpr int smallest_class_for_gains = 12;

int least_raised(std::span<const Rank> ranks, std::span<const std::uint8_t> gains) {
  int least = Candidates::any_excess;
  for (std::size_t lane = 0; lane < ranks.size(); ++lane) {
    least = std::min(least, ranks[lane].excess + gains[lane]);
  }
  return least;
}

}  // namespace

MultisetRanking::MultisetRanking(const MultisetIndex& index, bool finds_gains)
    : index_(index),
      finds_gains_(finds_gains),
      grouper_(index),
      slices_(index),
      floors_(index.padded_size()) {}

void MultisetRanking::line_up(std::span<const CodeIndex> secrets, const RankingRule& rule,
                              const ColorFilter& filter, const Candidates::LineUp& order,
                              Candidates& candidates) {
  open(secrets, rule, order.excess_limit);
  candidates.clear(secrets.size(), order);

  int least_floor = Candidates::any_excess;
  for (std::size_t number = 0; number < index_.size(); ++number) {
    const auto multiset = static_cast<MultisetId>(number);
    if (floors_[multiset] >= order.excess_limit) {
      least_floor = std::min<int>(least_floor, floors_[multiset]);
    } else if (filter.allows(index_.colors(multiset))) {
      add_multiset(multiset, candidates);
    }
  }
  candidates.start_added(order, std::min(least_floor, least_left_out_));
}

void MultisetRanking::open(std::span<const CodeIndex> secrets, const RankingRule& rule, int limit) {
  secrets_ = secrets.size();
  rule_ = rule;
  limit_ = limit;
  least_left_out_ = Candidates::any_excess;

  const std::span<const Group> groups = grouper_.groups_of(secrets);
  find_floors(index_, groups, rule, floors_);
  slices_.assign(secrets, groups);

  if (room_for_groups_ < slices_.groups().size()) {
    room_for_groups_ = slices_.groups().size();
    counts_ = AlignedBytes(BlockCounts::bytes_for(room_for_groups_, index_.pegs()));
    classes_.resize((index_.pegs() + 1) * room_for_groups_);
  }
}

void MultisetRanking::add_multiset(MultisetId multiset, Candidates& candidates) {
  BlockCounts block{.index = index_, .set = slices_, .multiset = multiset, .bytes = counts_.data()};
  sort_into_classes(block);

  const std::size_t arrangements = index_.arrangements(multiset).size();
  for (; block.first < arrangements; block.first += BlockCounts::width) {
    block.count = std::min(BlockCounts::width, arrangements - block.first);
    add_block(block, candidates);
  }
  scores_ += secrets_ * arrangements;
}

void MultisetRanking::add_block(const BlockCounts& block, Candidates& candidates) {
  count_blacks(block);

  std::array<Rank, BlockCounts::width> ranks;
  const int least = rank_block(block, rule_, Candidates::scale_for(secrets_), ranks);
  if (least >= limit_) {
    least_left_out_ = std::min(least_left_out_, least);
    return;
  }

  std::array<std::uint8_t, BlockCounts::width> gains{};
  if (finds_gains_ && limit_ < Candidates::any_excess &&
      slices_.groups().size() <= most_groups_for_gains) {
    for (const int hits : largest_classes(block)) {
      add_gains(block, hits, rule_.thresholds[1] + 1, gains);
      if (const int raised = least_raised(std::span(ranks).first(block.count), gains);
          raised >= limit_) {
        least_left_out_ = std::min(least_left_out_, raised);
        return;
      }
    }
  }

  const std::span<const CodeIndex> guesses = index_.arrangements(block.multiset);
  for (std::size_t lane = 0; lane < block.count; ++lane) {
    if (const int excess = ranks[lane].excess + gains[lane]; excess < limit_) {
      candidates.add(guesses[block.first + lane], ranks[lane]);
    } else {
      least_left_out_ = std::min(least_left_out_, excess);
    }
  }
}

// The classes that are large enough to gain, largest first.
std::span<const int> MultisetRanking::largest_classes(const BlockCounts& block) {
  std::array<int, max_pegs> sizes{};
  std::size_t count = 0;
  for (int hits = 0; hits < index_.pegs(); ++hits) {
    for (const std::uint16_t group : block.classes[hits]) {
      sizes[hits] += slices_.groups()[group].size;
    }
    largest_classes_[count] = hits;
    count += sizes[hits] >= smallest_class_for_gains ? 1 : 0;
  }

  const std::span<int> largest = std::span(largest_classes_).first(count);
  std::ranges::sort(largest, {}, [&](int hits) { return (-max_pegs * sizes[hits]) + hits; });
  return largest;
}

// Each class has room for all groups, so one pass is enough.
void MultisetRanking::sort_into_classes(BlockCounts& block) {
  const std::span<const Group> groups = slices_.groups();
  const auto start_of = [&](int hits) { return classes_.data() + (hits * groups.size()); };

  std::array<std::uint16_t*, max_pegs + 1> ends{};
  for (int hits = 0; hits <= index_.pegs(); ++hits) {
    ends[hits] = start_of(hits);
  }

  const std::uint8_t* const hits_against = index_.hits(block.multiset);
  for (std::size_t group = 0; group < groups.size(); ++group) {
    *ends[hits_against[groups[group].multiset]]++ = static_cast<std::uint16_t>(group);
  }
  for (int hits = 0; hits <= index_.pegs(); ++hits) {
    block.classes[hits] = {start_of(hits), ends[hits]};
  }
}

}  // namespace perflab::mastermind
