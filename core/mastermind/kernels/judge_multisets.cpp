// Each lane is a multiset, and each group of secrets adds its size to one of the lane's classes:
//
//   hits of a group of 3   1  2  0  2
//   class 2               +0 +3 +0 +3
#include "mastermind/kernels/judge_multisets.hpp"

#include <algorithm>
#include <array>

#include "common/highway.hpp"
#include "mastermind/kernels/for_pegs.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mastermind/kernels/judge_multisets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "mastermind/kernels/reply_masks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::find_ceilings;
using plain::find_floors;
#else

// Sixteen bytes from `max_pegs - h` on are a lookup table with the size at h, and zeros elsewhere.
alignas(32) constexpr auto spikes = [] {
  std::array<std::array<std::uint8_t, 32>, max_pegs + 1> by_size{};
  for (std::uint8_t size = 0; size <= max_pegs; ++size) {
    by_size[size][max_pegs] = size;
  }
  return by_size;
}();

// The ceilings of `Vectors` vectors of multisets, without the class in which every peg hits.
template <int Pegs, int Vectors>
HWY_INLINE void count_lower_classes(const MultisetIndex& index, std::span<const Group> set,
                                    std::size_t first, Bytes (&ceilings)[Vectors]) {
  const ByteTag tag;

  // Class 0 is one part, so its place holds the fewest hits instead of a size.
  Bytes sizes[Vectors][Pegs];
  for (auto& of_class : sizes) {
    for (int hits = 0; hits < Pegs; ++hits) {
      of_class[hits] = hn::Set(tag, hits == 0 ? 1 : 0);
    }
  }

  for (const Group& group : set) {
    const std::uint8_t* const row = index.hits(group.multiset) + first;
    const std::uint8_t* const spike = spikes[std::min<int>(group.size, max_pegs)].data() + max_pegs;

    for (int vector = 0; vector < Vectors; ++vector) {
      const Bytes loaded = hn::Load(tag, row + (vector * byte_lanes));
      sizes[vector][0] = hn::Min(sizes[vector][0], loaded);
      for (int hits = 1; hits < Pegs; ++hits) {
        const Bytes added = hn::TableLookupBytes(hn::LoadDup128(tag, spike - hits), loaded);
        sizes[vector][hits] = hn::SaturatedAdd(sizes[vector][hits], added);
      }
    }
  }

  for (int vector = 0; vector < Vectors; ++vector) {
    ceilings[vector] = hn::Sub(hn::Set(tag, 1), sizes[vector][0]);
    for (int hits = 1; hits < Pegs; ++hits) {
      const Bytes replies = hn::Set(tag, static_cast<std::uint8_t>(hits + 1));
      ceilings[vector] = hn::Add(ceilings[vector], hn::Min(sizes[vector][hits], replies));
    }
  }
}

template <int Pegs>
int ceilings_for_pegs(const MultisetIndex& index, std::span<const Group> set,
                      std::span<std::uint8_t> ceilings) {
  const ByteTag tag;
  constexpr int vectors = byte_lanes < 64 ? 2 : 1;

  Bytes highest = hn::Zero(tag);
  for (std::size_t first = 0; first < ceilings.size(); first += vectors * byte_lanes) {
    Bytes found[vectors];
    count_lower_classes<Pegs>(index, set, first, found);
    for (int vector = 0; vector < vectors; ++vector) {
      hn::StoreU(found[vector], tag, ceilings.data() + first + (vector * byte_lanes));
      highest = hn::Max(highest, found[vector]);
    }
  }

  // Only a secret's own multiset hits with every peg.
  int highest_own = 0;
  for (const Group& group : set) {
    ceilings[group.multiset] += 1 + std::min<int>(group.size, Pegs);
    highest_own = std::max<int>(highest_own, ceilings[group.multiset]);
  }
  return raise_to_highest(highest_own, highest);
}

using WordTag = hn::ScalableTag<std::uint16_t>;
using Words = hn::Vec<WordTag>;

template <int Pegs>
HWY_INLINE void count_classes(const MultisetIndex& index, std::span<const Group> set,
                              std::size_t first, Words (&sizes)[Pegs + 1]) {
  const WordTag tag;
  const hn::Rebind<std::uint8_t, WordTag> half_tag;

  for (Words& size : sizes) {
    size = hn::Zero(tag);
  }
  for (const Group& group : set) {
    const Words loaded = hn::PromoteTo(tag, hn::Load(half_tag, index.hits(group.multiset) + first));
    const Words size = hn::Set(tag, group.size);
    for (std::uint16_t hits = 0; hits <= Pegs; ++hits) {
      sizes[hits] =
          hn::Add(sizes[hits], hn::IfThenElseZero(hn::Eq(loaded, hn::Set(tag, hits)), size));
    }
  }
}

// How far a class is beyond what `parts` parts of this size hold.
HWY_INLINE Words beyond(Words size, int parts, int part_size) {
  const auto room = static_cast<std::uint16_t>(std::min(parts * part_size, 0xFFFF));
  return hn::SaturatedSub(size, hn::Set(WordTag(), room));
}

template <int Pegs>
void floors_for_pegs(const MultisetIndex& index, std::span<const Group> set, const RankingRule rule,
                     std::span<std::uint16_t> floors) {
  const WordTag tag;
  const Words one = hn::Set(tag, 1);

  for (std::size_t first = 0; first < floors.size(); first += hn::Lanes(tag)) {
    Words sizes[Pegs + 1];
    count_classes<Pegs>(index, set, first, sizes);

    Words excess = hn::SaturatedSub(one, sizes[Pegs]);
    Words too_many = hn::Zero(tag);
    sizes[Pegs] = hn::SaturatedSub(sizes[Pegs], one);

    for (int hits = 0; hits <= Pegs; ++hits) {
      const int parts = replies_with_hits(hits, Pegs);
      too_many = hn::Or(too_many, beyond(sizes[hits], parts, rule.largest_part));
      for (const int threshold : rule.thresholds) {
        excess = hn::SaturatedAdd(excess, beyond(sizes[hits], parts, threshold));
      }
    }

    const Words allowed = hn::Min(excess, hn::Set(tag, Rank::ruled_out - 1));
    const auto fits = hn::Eq(too_many, hn::Zero(tag));
    hn::StoreU(hn::IfThenElse(fits, allowed, hn::Set(tag, Rank::ruled_out)), tag, &floors[first]);
  }
}

int find_ceilings(const MultisetIndex& index, std::span<const Group> set,
                  std::span<std::uint8_t> ceilings) {
  return for_pegs(index.pegs(),
                  [&](auto pegs) { return ceilings_for_pegs<pegs>(index, set, ceilings); });
}

void find_floors(const MultisetIndex& index, std::span<const Group> set, const RankingRule& rule,
                 std::span<std::uint16_t> floors) {
  for_pegs(index.pegs(), [&](auto pegs) { floors_for_pegs<pegs>(index, set, rule, floors); });
}

#endif

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::mastermind {

HWY_EXPORT(find_ceilings);
HWY_EXPORT(find_floors);

int find_ceilings(const MultisetIndex& index, std::span<const Group> set,
                  std::span<std::uint8_t> ceilings) {
  return PERFLAB_DISPATCH(find_ceilings, index, set, ceilings);
}

void find_floors(const MultisetIndex& index, std::span<const Group> set, const RankingRule& rule,
                 std::span<std::uint16_t> floors) {
  PERFLAB_DISPATCH(find_floors, index, set, rule, floors);
}

}  // namespace perflab::mastermind
#endif
