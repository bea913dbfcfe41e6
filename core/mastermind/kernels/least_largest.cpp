// Splits the classes, largest first, with a guess in each lane. Most vectors of guesses have too
// large a part in the first class, and then the others are never listed.
#include "mastermind/kernels/least_largest.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/highway.hpp"
#include "mastermind/kernels/for_pegs.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mastermind/kernels/least_largest.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "mastermind/kernels/count_blacks-inl.hpp"
#include "mastermind/kernels/sort_secrets-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::least_largest_kernel;
#else

// The vectors of guesses that are still within the limit. Nothing is set beforehand, since most
// multisets use only the first few entries.
struct Survivors {
  struct Vector {
    Bytes largest;
    Bytes wins;
    std::size_t first;
  };

  Vector vectors[max_arrangements / lanes];
  std::size_t count;
};

HWY_INLINE bool is_any_within(Bytes values, int limit) {
  const ByteTag tag;
  const Bytes excess = hn::SaturatedSub(values, hn::Set(tag, static_cast<std::uint8_t>(limit)));
  return !hn::AllFalse(tag, hn::Eq(excess, hn::Zero(tag)));
}

// Few hits allow few blacks, so each number of hits has its own code.
template <int Pegs, int Hits = 1>
HWY_INLINE void split_survivors(const SecretTable& secrets, const HitClass& hit_class,
                                const LabelRows& arrangements, int allowed, Survivors& survivors) {
  if constexpr (Hits < Pegs) {
    if (hit_class.hits > Hits) {
      split_survivors<Pegs, Hits + 1>(secrets, hit_class, arrangements, allowed, survivors);
      return;
    }
  }

  const std::size_t members = hit_class.secrets.size();
  std::size_t kept = 0;
  for (Survivors::Vector vector : std::span(survivors.vectors, survivors.count)) {
    Bytes sizes[Hits + 1];
    BySlices<Pegs>(arrangements, vector.first).count(secrets, hit_class, 0, members, sizes);

    Bytes without_blacks = hn::Set(ByteTag(), static_cast<std::uint8_t>(members));
    for (int black = 1; black <= Hits; ++black) {
      without_blacks = hn::Sub(without_blacks, sizes[black]);
      vector.largest = hn::Max(vector.largest, sizes[black]);
    }
    vector.largest = hn::Max(vector.largest, without_blacks);
    if constexpr (Hits == Pegs) {
      vector.wins = sizes[Pegs];
    }

    survivors.vectors[kept] = vector;
    kept += is_any_within(vector.largest, allowed) ? 1 : 0;
  }
  survivors.count = kept;
}

HWY_INLINE LeastLargest best_of(const Survivors& survivors, int allowed) {
  const ByteTag tag;

  LeastLargest best;
  for (const Survivors::Vector& vector : std::span(survivors.vectors, survivors.count)) {
    while (allowed > 1 && is_any_within(vector.largest, allowed - 1)) {
      --allowed;
    }

    const auto is_least = hn::Eq(vector.largest, hn::Set(tag, static_cast<std::uint8_t>(allowed)));
    const auto wins = hn::And(is_least, hn::Ne(vector.wins, hn::Zero(tag)));
    const bool is_outsider = hn::AllFalse(tag, wins);
    if (const auto lane = hn::FindFirstTrue(tag, is_outsider ? is_least : wins); lane >= 0) {
      best = std::min(best, {allowed, is_outsider, vector.first + lane});
    }
  }
  return best;
}

// A class's size and hits in one number, or 0 once the class needs no split.
template <int Pegs>
HWY_INLINE int largest_left(const std::array<int, Pegs + 1>& keys) {
  int largest = 0;
  for (int hits = 1; hits <= Pegs; ++hits) {
    largest = std::max(largest, keys[hits]);
  }
  return largest;
}

template <int Pegs>
LeastLargest least_largest(const SecretTable& secrets, const Multiset& multiset,
                           const LabelRows& arrangements, int allowed) {
  constexpr int key_unit = 16;
  alignas(cache_line) std::array<std::uint8_t, 256> hits;
  std::array<std::uint32_t, 256 + cache_line> members;
  std::array<Slice, max_secrets_in_bytes / Slice::capacity> slices;

  // 1. Find the classes. A single secret needs no split, unless it may win.
  ClassSizes sizes{};
  classify_and_measure<Pegs>(secrets, multiset, sizes, hits.data());
  std::array<int, Pegs + 1> keys{};
  for (int some = 1; some <= Pegs; ++some) {
    const auto size = static_cast<int>(sizes[some]);
    keys[some] = size > (some < Pegs ? 1 : 0) ? (size * key_unit) + key_unit - 1 - some : 0;
  }
  if (std::cmp_greater(sizes[0], allowed)) {
    return {};
  }

  Survivors survivors;
  survivors.count = (arrangements.count + lanes - 1) / lanes;
  const Bytes largest = hn::Set(ByteTag(), static_cast<std::uint8_t>(std::max(1U, sizes[0])));
  for (std::size_t vector = 0; vector < survivors.count; ++vector) {
    survivors.vectors[vector] = {largest, hn::Zero(ByteTag()), vector * lanes};
  }

  // 2. Split them.
  for (int key = largest_left<Pegs>(keys); key != 0 && survivors.count > 0;
       key = largest_left<Pegs>(keys)) {
    const int some = key_unit - 1 - (key % key_unit);
    keys[some] = 0;

    const std::span listed(members.data(),
                           list_class({hits.data(), secrets.size()}, some, members.data()));
    slice_class<Pegs>(secrets, listed, arrangements.palette, slices.data());
    split_survivors<Pegs>(secrets, {listed, some, slices.data()}, arrangements, allowed, survivors);
  }
  return best_of(survivors, allowed);
}

LeastLargestKernel least_largest_kernel(int pegs) {
  return for_pegs(pegs, [](auto fixed) { return LeastLargestKernel{least_largest<fixed>}; });
}

#endif

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::mastermind {

HWY_EXPORT(least_largest_kernel);

LeastLargestKernel least_largest_kernel(int pegs) {
  return PERFLAB_DISPATCH(least_largest_kernel, pegs);
}

}  // namespace perflab::mastermind
#endif
