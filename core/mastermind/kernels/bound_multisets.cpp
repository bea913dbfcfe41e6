#include "mastermind/kernels/bound_multisets.hpp"

#include <algorithm>

#include "common/highway.hpp"
#include "mastermind/kernels/for_pegs.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mastermind/kernels/bound_multisets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::bound_largest_parts;
using plain::bound_multisets;
#else

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::ScalableTag<std::uint8_t>;
using Bytes = hn::Vec<ByteTag>;

using WordTag = hn::ScalableTag<std::uint16_t>;
using Words = hn::Vec<WordTag>;

template <std::size_t Pegs>
HWY_INLINE Bytes hits_of(const PegColumns& secret, std::size_t first) {
  Bytes hits = hn::Load(ByteTag(), secret[0] + first);
  for (std::size_t peg = 1; peg < Pegs; ++peg) {
    hits = hn::Add(hits, hn::Load(ByteTag(), secret[peg] + first));
  }
  return hits;
}

template <std::size_t Classes>
HWY_INLINE void count_classes(std::span<const PegColumns> secrets, std::size_t first,
                              Bytes (&sizes)[Classes]) {
  const ByteTag tag;
  for (Bytes& size : sizes) {
    size = hn::Zero(tag);
  }

  for (const PegColumns& secret : secrets) {
    const Bytes hits = hits_of<Classes - 1>(secret, first);

    // A match is all ones, or -1, so subtracting it counts.
    for (std::size_t some = 1; some < Classes; ++some) {
      const auto belongs = hn::Eq(hits, hn::Set(tag, static_cast<std::uint8_t>(some)));
      sizes[some] = hn::Sub(sizes[some], hn::VecFromMask(tag, belongs));
    }
  }

  sizes[0] = hn::Set(tag, static_cast<std::uint8_t>(secrets.size()));
  for (std::size_t some = 1; some < Classes; ++some) {
    sizes[0] = hn::Sub(sizes[0], sizes[some]);
  }
}

template <int Pegs>
void bound_in_lanes(std::span<const PegColumns> secrets, const ClassKeys& classes,
                    std::span<std::uint8_t> keys) {
  const ByteTag tag;

  for (std::size_t first = 0; first < keys.size(); first += hn::Lanes(tag)) {
    Bytes sizes[Pegs + 1];
    count_classes(secrets, first, sizes);

    Bytes sum = hn::Zero(tag);
    Bytes largest = hn::Zero(tag);
    for (int hits = 0; hits <= Pegs; ++hits) {
      const Bytes table = hn::LoadDup128(tag, classes.by_size[hits].data());
      const Bytes key = hn::TableLookupBytes(table, hn::Min(sizes[hits], hn::Set(tag, 15)));
      sum = hn::SaturatedAdd(sum, key);
      largest = hn::Max(largest, key);
    }

    const Bytes has_no_secret = hn::SaturatedSub(hn::Set(tag, 1), sizes[Pegs]);
    hn::StoreU(hn::Or(classes.takes_largest ? largest : sum, has_no_secret), tag, &keys[first]);
  }
}

void bound_multisets(std::span<const PegColumns> secrets, const ClassKeys& classes,
                     std::span<std::uint8_t> keys) {
  for_pegs(classes.pegs, [&](auto pegs) { bound_in_lanes<pegs>(secrets, classes, keys); });
}

// A vector of multisets needs two vectors of 16-bit numbers: its even lanes, and its odd ones.
struct Sizes {
  Words even;
  Words odd;
};

// Takes as many groups as a byte can count, and returns the rest.
template <std::size_t Classes>
HWY_INLINE std::span<const GroupColumns> add_groups(std::span<const GroupColumns> groups,
                                                    std::size_t first, Sizes (&sizes)[Classes]) {
  const ByteTag tag;
  Bytes counted[Classes];
  for (Bytes& count : counted) {
    count = hn::Zero(tag);
  }

  for (int room = 0xFF; !groups.empty() && groups.front().size <= room;
       groups = groups.subspan(1)) {
    const Bytes hits = hits_of<Classes - 1>(groups.front().columns, first);
    const Bytes size = hn::Set(tag, groups.front().size);
    for (std::size_t some = 0; some < Classes; ++some) {
      const auto belongs = hn::Eq(hits, hn::Set(tag, static_cast<std::uint8_t>(some)));
      counted[some] = hn::Add(counted[some], hn::IfThenElseZero(belongs, size));
    }
    room -= groups.front().size;
  }

  for (std::size_t some = 0; some < Classes; ++some) {
    const Words pairs = hn::BitCast(WordTag(), counted[some]);
    sizes[some].even = hn::Add(sizes[some].even, hn::And(pairs, hn::Set(WordTag(), 0xFF)));
    sizes[some].odd = hn::Add(sizes[some].odd, hn::ShiftRight<8>(pairs));
  }
  return groups;
}

template <std::size_t Classes>
HWY_INLINE Words key_of(const Sizes (&sizes)[Classes], Words Sizes::* half, int shift) {
  const WordTag tag;
  constexpr int pegs = Classes - 1;
  const Words one = hn::Set(tag, 1);

  Words rank = hn::Zero(tag);
  for (int hits = 0; hits <= pegs; ++hits) {
    const Words size = hits < pegs ? sizes[hits].*half : hn::SaturatedSub(sizes[hits].*half, one);
    rank = hn::Max(rank, hn::MulHigh(size, hn::Set(tag, reciprocal_of_parts(hits, pegs))));
  }

  const Words units = hn::Min(hn::ShiftRightSame(rank, shift), hn::Set(tag, 127));
  return hn::Or(hn::Add(units, units), hn::SaturatedSub(one, sizes[pegs].*half));
}

template <int Pegs>
void bound_groups(std::span<const GroupColumns> groups, int shift, std::span<std::uint8_t> keys) {
  const ByteTag tag;

  for (std::size_t first = 0; first < keys.size(); first += hn::Lanes(tag)) {
    Sizes sizes[Pegs + 1];
    for (Sizes& size : sizes) {
      size = {hn::Zero(WordTag()), hn::Zero(WordTag())};
    }
    for (std::span<const GroupColumns> rest = groups; !rest.empty();) {
      rest = add_groups(rest, first, sizes);
    }

    const Words odd = hn::ShiftLeft<8>(key_of(sizes, &Sizes::odd, shift));
    const Words pairs = hn::Or(key_of(sizes, &Sizes::even, shift), odd);
    hn::StoreU(hn::BitCast(tag, pairs), tag, &keys[first]);
  }
}

void bound_largest_parts(std::span<const GroupColumns> groups, int pegs, int shift,
                         std::span<std::uint8_t> keys) {
  for_pegs(pegs, [&](auto fixed) { bound_groups<fixed>(groups, shift, keys); });
}

#endif

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::mastermind {

HWY_EXPORT(bound_multisets);
HWY_EXPORT(bound_largest_parts);

void bound_largest_parts(std::span<const GroupColumns> groups, int pegs, int shift,
                         std::span<std::uint8_t> keys) {
  PERFLAB_DISPATCH(bound_largest_parts, groups, pegs, shift, keys);
}

void bound_multisets(std::span<const PegColumns> secrets, const ClassKeys& classes,
                     std::span<std::uint8_t> keys) {
  PERFLAB_DISPATCH(bound_multisets, secrets, classes, keys);
}

}  // namespace perflab::mastermind
#endif
