#include <algorithm>
#include <bit>
#include <vector>

#include "mastermind/kernels/arranged_parts.hpp"
#include "mastermind/kernels/judge_multisets.hpp"
#include "mastermind/kernels/rank_arrangements.hpp"

namespace perflab::mastermind::plain {
namespace {

using ClassSizes = std::array<int, max_pegs + 1>;

ClassSizes classes_of(const MultisetIndex& index, std::span<const Group> set, std::size_t guess) {
  ClassSizes sizes{};
  for (const Group& group : set) {
    sizes[index.hits(group.multiset)[guess]] += group.size;
  }
  return sizes;
}

int ceiling_of(const ClassSizes& sizes, int pegs) {
  int ceiling = sizes[pegs] == 0 ? 0 : 1 + std::min(sizes[pegs], pegs);
  for (int hits = 0; hits < pegs; ++hits) {
    ceiling += std::min(sizes[hits], replies_with_hits(hits, pegs));
  }
  return ceiling;
}

int gain_of(const MultisetIndex& index, std::span<const Group> part, int most_parts) {
  int size = 0;
  int highest = 1;
  for (const Group& group : part) {
    size += group.size;
    highest = std::max(highest, ceiling_of(classes_of(index, part, group.multiset), index.pegs()));
  }
  highest = std::max(highest, std::min(size, outsider_ceiling(index.pegs())));
  return std::max(0, std::min(size, most_parts - 1) - (highest - 1));
}

int blacks_in_slice(const std::uint8_t* tables, int secret, const PegColors& guess, int pegs) {
  int black = 0;
  for (int peg = 0; peg < pegs; ++peg) {
    black += (tables[(peg * SlicedSet::table_bytes) + guess[peg]] >> secret) & 1;
  }
  return black;
}

// The excess is least where the parts of each class are equal, and a secret wins if any can.
std::uint16_t floor_of(ClassSizes sizes, const RankingRule& rule, int pegs) {
  int excess = sizes[pegs] == 0 ? 1 : 0;
  sizes[pegs] = std::max(0, sizes[pegs] - 1);

  for (int hits = 0; hits <= pegs; ++hits) {
    const int parts = replies_with_hits(hits, pegs);
    if (sizes[hits] > parts * rule.largest_part) {
      return Rank::ruled_out;
    }
    for (const int threshold : rule.thresholds) {
      excess += std::max(0, sizes[hits] - (parts * threshold));
    }
  }
  return static_cast<std::uint16_t>(std::min(excess, Rank::ruled_out - 1));
}

Score score_by_index(const MultisetIndex& index, CodeIndex guess, CodeIndex secret) {
  int black = 0;
  for (int peg = 0; peg < index.pegs(); ++peg) {
    black += index.pegs_of(guess)[peg] == index.pegs_of(secret)[peg] ? 1 : 0;
  }
  return score_of(black, index.hits(index.multiset_of(guess))[index.multiset_of(secret)]);
}

}  // namespace

int find_ceilings(const MultisetIndex& index, std::span<const Group> set,
                  std::span<std::uint8_t> ceilings) {
  const int pegs = index.pegs();
  for (std::size_t guess = 0; guess < ceilings.size(); ++guess) {
    ceilings[guess] = static_cast<std::uint8_t>(ceiling_of(classes_of(index, set, guess), pegs));
  }
  return std::ranges::max(ceilings);
}

void find_floors(const MultisetIndex& index, std::span<const Group> set, const RankingRule& rule,
                 std::span<std::uint16_t> floors) {
  for (std::size_t guess = 0; guess < floors.size(); ++guess) {
    floors[guess] = floor_of(classes_of(index, set, guess), rule, index.pegs());
  }
}

int most_arranged_parts(const MultisetIndex& index, MultisetId multiset,
                        std::span<const CodeIndex> secrets) {
  int most = 0;
  for (const CodeIndex guess : index.arrangements(multiset)) {
    std::uint64_t seen = 0;
    for (const CodeIndex secret : secrets) {
      seen |= std::uint64_t{1} << score_by_index(index, guess, secret);
    }
    const int wins = static_cast<int>(seen >> winning_score(index.pegs()));
    most = std::max(most, std::popcount(seen) + wins);
  }
  return most;
}

void count_blacks(const BlockCounts& block) {
  const int pegs = block.index.pegs();
  const std::span<const Group> groups = block.set.groups();
  std::fill_n(block.bytes, BlockCounts::bytes_for(groups.size(), pegs), 0);

  for (std::size_t lane = 0; lane < block.count; ++lane) {
    const CodeIndex guess = block.index.arrangements(block.multiset)[block.first + lane];
    const std::uint8_t* tables = block.set.tables();

    for (std::size_t group = 0; group < groups.size(); ++group) {
      for (int left = groups[group].size; left > 0; left -= SlicedSet::slice_size) {
        for (int secret = 0; secret < std::min(left, SlicedSet::slice_size); ++secret) {
          ++block.row(group, blacks_in_slice(tables, secret, block.index.pegs_of(guess), pegs),
                      pegs)[lane];
        }
        tables += pegs * SlicedSet::table_bytes;
      }
    }
  }
}

int rank_block(const BlockCounts& block, const RankingRule& rule, std::uint16_t scale,
               std::span<Rank, BlockCounts::width> ranks) {
  const int pegs = block.index.pegs();
  const Score win = winning_score(pegs);

  for (std::size_t lane = 0; lane < block.count; ++lane) {
    std::array<std::uint16_t, score_limit> sizes{};
    for (Score score = 0; score <= win; ++score) {
      const Reply reply = reply_of(score);
      for (const std::uint16_t group : block.classes[reply.black + reply.white]) {
        sizes[score] += block.row(group, reply.black, pegs)[lane];
      }
    }

    Rank& rank = ranks[lane];
    rank = rank_parts(std::span(sizes).first(win), rule, scale);
    rank.excess += sizes[win] == 0 && rank.excess < Rank::ruled_out - 1 ? 1 : 0;
  }
  return std::ranges::min(ranks.first(block.count), {}, &Rank::excess).excess;
}

void add_gains(const BlockCounts& block, int hits, int most_parts,
               std::span<std::uint8_t, BlockCounts::width> gains) {
  const int pegs = block.index.pegs();
  std::vector<Group> part;

  for (std::size_t lane = 0; lane < block.count; ++lane) {
    int gain = gains[lane];
    for (int black = 0; black < gaining_parts(hits); ++black) {
      part.clear();
      for (const std::uint16_t group : block.classes[hits]) {
        part.push_back({block.set.groups()[group].multiset, block.row(group, black, pegs)[lane]});
      }
      gain += gain_of(block.index, part, most_parts);
    }
    gains[lane] = static_cast<std::uint8_t>(std::min(gain, 255));
  }
}

}  // namespace perflab::mastermind::plain
