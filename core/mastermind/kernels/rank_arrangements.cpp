#include "mastermind/kernels/rank_arrangements.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "common/highway.hpp"
#include "mastermind/kernels/for_pegs.hpp"
#include "mastermind/kernels/judge_multisets.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mastermind/kernels/rank_arrangements.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "mastermind/kernels/reply_masks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::add_gains;
using plain::count_blacks;
using plain::rank_block;
#else

using WordTag = hn::ScalableTag<std::uint16_t>;
using Words = hn::Vec<WordTag>;
constexpr std::size_t word_lanes = hn::MaxLanes(WordTag());

alignas(16) constexpr std::array<std::uint8_t, 16> bits_set = {0, 1, 1, 2, 1, 2, 2, 3,
                                                               1, 2, 2, 3, 2, 3, 3, 4};

// Adds a slice to the secrets that match at more than 0, 1, 2, ... pegs.
template <int Pegs>
HWY_INLINE void add_slice(const std::uint8_t* tables, const Bytes (&guesses)[Pegs],
                          Bytes (&counts)[Pegs]) {
  const ByteTag tag;

  // Each peg's matches are sorted into those of the pegs before it, bit by bit.
  Bytes more_than[Pegs];
  for (int peg = 0; peg < Pegs; ++peg) {
    const Bytes table = hn::LoadDup128(tag, tables + (peg * SlicedSet::table_bytes));
    Bytes matches = hn::TableLookupBytes(table, guesses[peg]);
    for (int black = 0; black < peg; ++black) {
      const Bytes both = hn::And(more_than[black], matches);
      more_than[black] = hn::Or(more_than[black], matches);
      matches = both;
    }
    more_than[peg] = matches;
  }

  const Bytes sizes = hn::LoadDup128(tag, bits_set.data());
  for (int black = 0; black < Pegs; ++black) {
    counts[black] = hn::Add(counts[black], hn::TableLookupBytes(sizes, more_than[black]));
  }
}

template <int Pegs>
HWY_INLINE void count_vector(const BlockCounts& block, std::size_t lane) {
  const ByteTag tag;
  Bytes guesses[Pegs];
  for (int peg = 0; peg < Pegs; ++peg) {
    guesses[peg] =
        hn::LoadU(tag, block.index.arranged_peg(block.multiset, peg) + block.first + lane);
  }

  const std::uint8_t* tables = block.set.tables();
  std::uint8_t* row = block.bytes + lane;
  for (const Group group : block.set.groups()) {
    Bytes more_than[Pegs];
    for (Bytes& count : more_than) {
      count = hn::Zero(tag);
    }
    for (int left = group.size; left > 0; left -= SlicedSet::slice_size) {
      add_slice(tables, guesses, more_than);
      tables += Pegs * SlicedSet::table_bytes;
    }

    Bytes at_least = hn::Set(tag, static_cast<std::uint8_t>(group.size));
    for (int black = 0; black < Pegs; ++black) {
      hn::Store(hn::Sub(at_least, more_than[black]), tag, row + (black * BlockCounts::width));
      at_least = more_than[black];
    }
    hn::Store(at_least, tag, row + (Pegs * BlockCounts::width));
    row += BlockCounts::bytes_for(1, Pegs);
  }
}

template <int Pegs>
void count_for_pegs(const BlockCounts& block) {
  for (std::size_t lane = 0; lane < block.count; lane += byte_lanes) {
    count_vector<Pegs>(block, lane);
  }
}

// The ranks of a vector of guesses, as their parts come in.
struct RankSums {
  Words excess;
  Words spread;
  Words largest;
  Words wins;
};

HWY_INLINE void add_part(RankSums& sums, Words size, const RankingRule& rule, Words scale) {
  for (const std::uint16_t threshold : rule.thresholds) {
    const Words beyond = hn::SaturatedSub(size, hn::Set(WordTag(), threshold));
    sums.excess = hn::SaturatedAdd(sums.excess, beyond);
  }

  const Words scaled = hn::Mul(size, scale);
  sums.spread = hn::Add(sums.spread, hn::MulHigh(scaled, scaled));
  sums.largest = hn::Max(sums.largest, size);
}

// Adds the parts of the class with `Hits` hits, and of all higher ones.
template <int Pegs, int Hits = 0>
HWY_INLINE void add_classes(const BlockCounts& block, std::size_t lane, const RankingRule& rule,
                            Words scale, RankSums& sums) {
  const WordTag tag;
  const hn::Rebind<std::uint8_t, WordTag> half_tag;

  Words sizes[Hits + 1];
  for (Words& size : sizes) {
    size = hn::Zero(tag);
  }
  for (const std::uint16_t group : block.classes[Hits]) {
    for (int black = 0; black <= Hits; ++black) {
      const auto counts = hn::Load(half_tag, block.row(group, black, Pegs) + lane);
      sizes[black] = hn::Add(sizes[black], hn::PromoteTo(tag, counts));
    }
  }
  for (int black = 0; black < replies_with_hits(Hits, Pegs); ++black) {
    add_part(sums, sizes[black], rule, scale);
  }

  if constexpr (Hits < Pegs) {
    add_classes<Pegs, Hits + 1>(block, lane, rule, scale, sums);
  } else {
    sums.wins = sizes[Pegs];
  }
}

HWY_INLINE Words excess_of(const RankSums& sums, const RankingRule& rule) {
  const WordTag tag;
  const Words no_win = hn::Sub(hn::Set(tag, 1), sums.wins);
  const Words allowed =
      hn::Min(hn::SaturatedAdd(sums.excess, no_win), hn::Set(tag, Rank::ruled_out - 1));

  const Words too_many = hn::SaturatedSub(sums.largest, hn::Set(tag, rule.largest_part));
  return hn::IfThenElse(hn::Eq(too_many, hn::Zero(tag)), allowed, hn::Set(tag, Rank::ruled_out));
}

template <int Pegs>
int rank_for_pegs(const BlockCounts& block, const RankingRule rule, std::uint16_t scale,
                  Rank* ranks) {
  const WordTag tag;
  const Words zero = hn::Zero(tag);

  Words least = hn::Set(tag, Rank::ruled_out);
  for (std::size_t lane = 0; lane < block.count; lane += word_lanes) {
    RankSums sums{zero, zero, zero, zero};
    add_classes<Pegs>(block, lane, rule, hn::Set(tag, scale), sums);

    const Words excess = excess_of(sums, rule);
    hn::StoreInterleaved2(excess, sums.spread, tag, reinterpret_cast<std::uint16_t*>(ranks + lane));
    least = hn::IfThenElse(hn::FirstN(tag, block.count - lane), hn::Min(least, excess), least);
  }
  return hn::GetLane(hn::MinOfLanes(tag, least));
}

// For each part of a class, the sizes of the classes that some next guess makes of it.
template <int Pegs, int Parts>
using NextClasses = Bytes[Pegs + 1][Parts];

// Several next guesses go side by side, so that no sum has to wait for the one before.
constexpr std::size_t next_guesses_at_once = 8;

template <int Pegs, int Parts>
HWY_INLINE void count_next_classes(const BlockCounts& block, int hits, std::size_t lane,
                                   std::span<const std::uint16_t> next_guesses,
                                   NextClasses<Pegs, Parts>* sizes) {
  const ByteTag tag;
  const Group* const groups = block.set.groups().data();

  std::array<MultisetId, next_guesses_at_once> multisets{};
  for (std::size_t next = 0; next < next_guesses.size(); ++next) {
    multisets[next] = groups[next_guesses[next]].multiset;
  }

  for (const std::uint16_t group : block.classes[hits]) {
    Bytes counts[Parts];
    for (int part = 0; part < Parts; ++part) {
      counts[part] = hn::Load(tag, block.row(group, part, Pegs) + lane);
    }

    const std::uint8_t* const next_hits = block.index.hits(groups[group].multiset);
    for (std::size_t next = 0; next < next_guesses.size(); ++next) {
      Bytes(&of_class)[Parts] = sizes[next][next_hits[multisets[next]]];
      for (int part = 0; part < Parts; ++part) {
        of_class[part] = hn::SaturatedAdd(of_class[part], counts[part]);
      }
    }
  }
}

// Raises each part's highest ceiling to that of one next guess, and clears the sizes.
template <int Pegs, int Parts>
HWY_INLINE void raise_ceilings(NextClasses<Pegs, Parts>& sizes, Bytes (&highest)[Parts]) {
  const ByteTag tag;
  for (int part = 0; part < Parts; ++part) {
    Bytes ceiling = hn::Min(sizes[Pegs][part], hn::Set(tag, 1));
    for (int hits = 0; hits <= Pegs; ++hits) {
      const auto replies = static_cast<std::uint8_t>(std::min(hits + 1, Pegs));
      ceiling = hn::Add(ceiling, hn::Min(sizes[hits][part], hn::Set(tag, replies)));
      sizes[hits][part] = hn::Zero(tag);
    }
    highest[part] = hn::Max(highest[part], ceiling);
  }
}

// The next guesses that can pass an outsider's ceiling are the multisets of the class's own groups.
template <int Pegs, int Parts>
HWY_INLINE void find_highest_ceilings(const BlockCounts& block, int hits, std::size_t lane,
                                      Bytes (&highest)[Parts]) {
  const std::span<const std::uint16_t> groups = block.classes[hits];
  NextClasses<Pegs, Parts> sizes[next_guesses_at_once];
  std::memset(static_cast<void*>(sizes), 0,
              std::min(groups.size(), next_guesses_at_once) * sizeof sizes[0]);

  for (std::size_t first = 0; first < groups.size(); first += next_guesses_at_once) {
    const std::size_t count = std::min(next_guesses_at_once, groups.size() - first);
    count_next_classes<Pegs, Parts>(block, hits, lane, groups.subspan(first, count), sizes);
    for (std::size_t next = 0; next < count; ++next) {
      raise_ceilings<Pegs, Parts>(sizes[next], highest);
    }
  }
}

// A part of s secrets that no guess splits into more than q has an excess of s - (q - 1).
template <int Pegs, int Parts>
void add_gains_for(const BlockCounts& block, int hits, int most_parts, std::uint8_t* gains) {
  const ByteTag tag;
  const Bytes threshold_so_far = hn::Set(tag, static_cast<std::uint8_t>(most_parts - 1));

  for (std::size_t lane = 0; lane < block.count; lane += byte_lanes) {
    Bytes sizes[Parts];
    Bytes highest[Parts];
    for (int part = 0; part < Parts; ++part) {
      sizes[part] = hn::Zero(tag);
      for (const std::uint16_t group : block.classes[hits]) {
        sizes[part] =
            hn::SaturatedAdd(sizes[part], hn::Load(tag, block.row(group, part, Pegs) + lane));
      }
      highest[part] = hn::Min(sizes[part], hn::Set(tag, outsider_ceiling(Pegs)));
    }
    find_highest_ceilings<Pegs>(block, hits, lane, highest);

    Bytes gain = hn::LoadU(tag, gains + lane);
    for (int part = 0; part < Parts; ++part) {
      const Bytes threshold = hn::SaturatedSub(highest[part], hn::Set(tag, 1));
      const Bytes rise = hn::SaturatedSub(hn::Min(sizes[part], threshold_so_far), threshold);
      gain = hn::SaturatedAdd(gain, rise);
    }
    hn::StoreU(gain, tag, gains + lane);
  }
}

void count_blacks(const BlockCounts& block) {
  for_pegs(block.index.pegs(), [&](auto pegs) { count_for_pegs<pegs>(block); });
}

int rank_block(const BlockCounts& block, const RankingRule& rule, std::uint16_t scale,
               std::span<Rank, BlockCounts::width> ranks) {
  return for_pegs(block.index.pegs(),
                  [&](auto pegs) { return rank_for_pegs<pegs>(block, rule, scale, ranks.data()); });
}

void add_gains(const BlockCounts& block, int hits, int most_parts,
               std::span<std::uint8_t, BlockCounts::width> gains) {
  for_pegs(block.index.pegs(), [&](auto pegs) {
    for_pegs(gaining_parts(hits), [&](auto parts) {
      if constexpr (parts <= gaining_parts(pegs)) {
        add_gains_for<pegs, parts>(block, hits, most_parts, gains.data());
      }
    });
  });
}

#endif

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::mastermind {

HWY_EXPORT(count_blacks);
HWY_EXPORT(add_gains);
HWY_EXPORT(rank_block);

void count_blacks(const BlockCounts& block) { PERFLAB_DISPATCH(count_blacks, block); }

int rank_block(const BlockCounts& block, const RankingRule& rule, std::uint16_t scale,
               std::span<Rank, BlockCounts::width> ranks) {
  return PERFLAB_DISPATCH(rank_block, block, rule, scale, ranks);
}

void add_gains(const BlockCounts& block, int hits, int most_parts,
               std::span<std::uint8_t, BlockCounts::width> gains) {
  PERFLAB_DISPATCH(add_gains, block, hits, most_parts, gains);
}

}  // namespace perflab::mastermind
#endif
