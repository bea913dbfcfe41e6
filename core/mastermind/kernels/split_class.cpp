// Splits a class with a guess in each lane, and bounds each guess's rank by the parts.
#include "mastermind/kernels/split_class.hpp"

#include <algorithm>
#include <array>

#include "common/highway.hpp"
#include "mastermind/kernels/for_pegs.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mastermind/kernels/split_class.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "mastermind/kernels/count_blacks-inl.hpp"
#include "mastermind/kernels/sort_secrets-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::split_kernels;
#else

using WordTag = hn::ScalableTag<std::uint16_t>;
using Words = hn::Vec<WordTag>;

// A vector of guesses needs two vectors of 16-bit numbers.
struct Halves {
  Words lower;
  Words upper;
};

template <class Counter, std::size_t Parts>
HWY_INLINE void count_parts(const Counter& counter, const SecretTable& secrets,
                            const HitClass& hit_class, Halves (&sizes)[Parts]) {
  const WordTag tag;
  const hn::Half<ByteTag> half;
  const std::size_t members = hit_class.secrets.size();

  for (Halves& size : sizes) {
    size = {hn::Zero(tag), hn::Zero(tag)};
  }
  for (std::size_t start = 0; start < members; start += Counter::batch) {
    const std::size_t count = std::min(Counter::batch, members - start);
    Bytes counted[Parts];
    counter.count(secrets, hit_class, start, count, counted);

    // The rest have no blacks.
    counted[0] = hn::Set(ByteTag(), static_cast<std::uint8_t>(count));
    for (std::size_t black = 1; black < Parts; ++black) {
      counted[0] = hn::Sub(counted[0], counted[black]);
    }
    for (std::size_t black = 0; black < Parts; ++black) {
      Halves& size = sizes[black];
      size.lower = hn::Add(size.lower, hn::PromoteTo(tag, hn::LowerHalf(half, counted[black])));
      size.upper = hn::Add(size.upper, hn::PromoteTo(tag, hn::UpperHalf(half, counted[black])));
    }
  }
}

HWY_INLINE Words under_line(Words size, const Tangents::Line& line) {
  const WordTag tag;
  return hn::SaturatedSub(hn::Mul(size, hn::Set(tag, line.slope)), hn::Set(tag, line.offset));
}

template <std::size_t Parts>
HWY_INLINE void add_parts(const Halves (&sizes)[Parts], const Tangents& tangents, Halves& bounds) {
  Halves costs[Parts] = {};
  for (Halves& cost : costs) {
    cost = {hn::Zero(WordTag()), hn::Zero(WordTag())};
  }

  for (const Tangents::Line& line : tangents.lines) {
    for (std::size_t part = 0; part < Parts; ++part) {
      costs[part].lower = hn::Max(costs[part].lower, under_line(sizes[part].lower, line));
      costs[part].upper = hn::Max(costs[part].upper, under_line(sizes[part].upper, line));
    }
  }

  for (const Halves& cost : costs) {
    if (tangents.takes_largest) {
      bounds = {hn::Max(bounds.lower, cost.lower), hn::Max(bounds.upper, cost.upper)};
    } else {
      bounds = {hn::SaturatedAdd(bounds.lower, cost.lower),
                hn::SaturatedAdd(bounds.upper, cost.upper)};
    }
  }
}

// A mask is all ones, which is `dropped`, so ORing it in drops the guesses past the budget.
HWY_INLINE Words drop_over(Words bounds, std::uint16_t budget) {
  const WordTag tag;
  const auto is_over = hn::Ne(hn::SaturatedSub(bounds, hn::Set(tag, budget)), hn::Zero(tag));
  return hn::Or(bounds, hn::VecFromMask(tag, is_over));
}

HWY_INLINE bool are_all_dropped(const Halves& bounds) {
  const WordTag tag;
  const Words both = hn::And(bounds.lower, bounds.upper);
  return hn::AllTrue(tag, hn::Eq(both, hn::Set(tag, GuessBlock::dropped)));
}

HWY_INLINE void store(const Halves& values, std::uint16_t* destination) {
  hn::Store(values.lower, WordTag(), destination);
  hn::Store(values.upper, WordTag(), destination + (lanes / 2));
}

// Few hits allow few blacks, so each number of hits has its own code.
template <template <int> class Counter, int Pegs, int Hits = Counter<Pegs>::hits_step>
bool split(const SecretTable& secrets, const HitClass& hit_class, const Tangents& tangents,
           std::uint16_t budget, GuessBlock& block) {
  if constexpr (Hits < Pegs) {
    if (hit_class.hits > Hits) {
      constexpr int more = Hits + Counter<Pegs>::hits_step;
      return split<Counter, Pegs, more>(secrets, hit_class, tangents, budget, block);
    }
  }

  bool any_left = false;
  for (std::size_t first = 0; first < block.count; first += lanes) {
    std::uint16_t* const stored = &block.bounds[first];
    Halves bounds{hn::Load(WordTag(), stored), hn::Load(WordTag(), stored + (lanes / 2))};
    if (are_all_dropped(bounds)) {
      continue;
    }

    Halves sizes[Hits + 1] = {};
    count_parts(Counter<Pegs>(block, first), secrets, hit_class, sizes);
    add_parts(sizes, tangents, bounds);
    bounds = {drop_over(bounds.lower, budget), drop_over(bounds.upper, budget)};
    store(bounds, stored);

    if (!are_all_dropped(bounds)) {
      any_left = true;
      for (std::size_t black = 0; black < std::size(sizes); ++black) {
        store(sizes[black], &block.sizes[hit_class.hits][black][first]);
      }
    }
  }
  return any_left;
}

SplitKernels split_kernels(int pegs, bool by_slices) {
  return for_pegs(pegs, [by_slices](auto fixed) {
    return by_slices ? SplitKernels{slice_class<fixed>, split<BySlices, fixed>}
                     : SplitKernels{nullptr, split<BySecrets, fixed>};
  });
}

#endif

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::mastermind {

HWY_EXPORT(split_kernels);

SplitKernels split_kernels(int pegs, bool by_slices) {
  return PERFLAB_DISPATCH(split_kernels, pegs, by_slices);
}

}  // namespace perflab::mastermind
#endif
