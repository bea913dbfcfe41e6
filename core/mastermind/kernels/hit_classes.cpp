// To find the classes, the secrets are in the lanes. To split a class, the guesses are: a table
// lookup turns their blacks into steps for nibble counters, as in rank_guesses.cpp. Few hits
// allow few blacks, so one or two lookups count all the parts of most classes.
#include "mastermind/kernels/hit_classes.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "common/highway.hpp"
#include "mastermind/kernels/for_pegs.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mastermind/kernels/hit_classes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::class_kernels;
#else

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::ScalableTag<std::uint8_t>;
using WordTag = hn::ScalableTag<std::uint16_t>;
using Bytes = hn::Vec<ByteTag>;
using Words = hn::Vec<WordTag>;

constexpr std::size_t lanes = hn::MaxLanes(ByteTag());
constexpr std::size_t secrets_per_nibble = 15;

// One colour of a multiset, against a vector of secrets.
struct ColorProbe {
  Bytes count;
  const std::uint8_t* in_secrets;
};

template <std::size_t Pegs>
HWY_INLINE void aim(ColorProbe (&probes)[Pegs], const SecretTable& secrets,
                    const Multiset& multiset) {
  for (std::size_t place = 0; place < Pegs; ++place) {
    probes[place].count = hn::Set(ByteTag(), multiset.counts[place]);
    probes[place].in_secrets = secrets.counts_of(multiset.colors[place]);
  }
}

template <std::size_t Pegs>
HWY_INLINE Bytes hits_from(const ColorProbe (&probes)[Pegs], std::size_t first) {
  const ByteTag tag;
  Bytes hits = hn::Zero(tag);
  for (const ColorProbe& probe : probes) {
    hits = hn::Add(hits, hn::Min(hn::Load(tag, probe.in_secrets + first), probe.count));
  }
  return hits;
}

template <int Pegs>
void classify(const SecretTable& secrets, const Multiset& multiset, std::uint8_t* hits) {
  ColorProbe probes[Pegs] = {};
  aim(probes, secrets, multiset);

  const std::size_t count = secrets.size();
  for (std::size_t first = 0; first < count; first += lanes) {
    hn::StoreU(hits_from(probes, first), ByteTag(), hits + first);
  }
}

std::size_t list(std::span<const std::uint8_t> hits, int wanted, std::uint32_t* secrets) {
  const hn::ScalableTag<std::uint32_t> tag;
  const hn::Rebind<std::uint8_t, decltype(tag)> byte_tag;
  constexpr std::uint32_t step = hn::MaxLanes(tag);

  auto indexes = hn::Iota(tag, 0);
  std::size_t count = 0;
  for (std::size_t first = 0; first < hits.size(); first += step) {
    const auto loaded = hn::PromoteTo(tag, hn::LoadU(byte_tag, hits.data() + first));
    const auto belongs = hn::Eq(loaded, hn::Set(tag, static_cast<std::uint32_t>(wanted)));

    hn::StoreU(hn::Compress(indexes, belongs), tag, secrets + count);
    count += hn::CountTrue(tag, belongs);
    indexes = hn::Add(indexes, hn::Set(tag, step));
  }
  return count;
}

template <int Pegs>
void measure(const SecretTable& secrets, std::span<const Multiset* const> multisets,
             std::span<ClassSizes> sizes) {
  const ByteTag tag;
  const auto count = static_cast<std::uint32_t>(secrets.size());

  for (std::size_t index = 0; index < multisets.size(); ++index) {
    ColorProbe probes[Pegs] = {};
    aim(probes, secrets, *multisets[index]);

    // The lanes past the last secret have no hits, so class 0 is found by subtraction.
    std::uint32_t counted[Pegs + 1] = {count};
    for (std::size_t first = 0; first < count; first += lanes) {
      const Bytes hits = hits_from(probes, first);
      for (std::uint8_t some = 1; some <= Pegs; ++some) {
        counted[some] += hn::CountTrue(tag, hn::Eq(hits, hn::Set(tag, some)));
      }
    }

    for (int some = 1; some <= Pegs; ++some) {
      sizes[index][some] = counted[some];
      counted[0] -= counted[some];
    }
    sizes[index][0] = counted[0];
  }
}

// Table p counts 2p + 1 blacks in the low nibble, and 2p + 2 in the high one.
alignas(16) constexpr std::uint8_t black_steps[max_pegs / 2][16] = {
    {0, 0x01, 0x10},
    {0, 0, 0, 0x01, 0x10},
    {0, 0, 0, 0, 0, 0x01, 0x10},
    {0, 0, 0, 0, 0, 0, 0, 0x01, 0x10}};

template <std::size_t Pegs>
HWY_INLINE Bytes blacks_of(const Bytes (&guesses)[Pegs], const WrappedPegs& secret) {
  const ByteTag tag;
  Bytes black = hn::Zero(tag);

  for (std::size_t step = 0; step < Pegs; ++step) {
    std::uint32_t four_pegs = 0;
    std::memcpy(&four_pegs, &secret[step], skew);
    const Bytes pegs = hn::BitCast(tag, hn::Set(hn::ScalableTag<std::uint32_t>(), four_pegs));

    // A match is all ones, or -1, so subtracting it counts.
    black = hn::Sub(black, hn::VecFromMask(tag, hn::Eq(guesses[step], pegs)));
  }
  return black;
}

// A vector of guesses needs two vectors of 16-bit numbers.
struct Halves {
  Words lower;
  Words upper;
};

HWY_INLINE void add_nibbles(Words pair, Words& low_part, Words& high_part) {
  low_part = hn::Add(low_part, hn::And(pair, hn::Set(WordTag(), 0xF)));
  high_part = hn::Add(high_part, hn::ShiftRight<4>(pair));
}

// Adds up to 15 secrets to the sizes of the parts that have blacks.
template <int Pairs, std::size_t Pegs>
HWY_INLINE void count_batch(const Bytes (&guesses)[Pegs], const SecretTable& secrets,
                            std::span<const std::uint32_t> batch, Halves* sizes) {
  const ByteTag tag;
  const hn::Half<ByteTag> half;

  Bytes nibbles[Pairs];
  for (Bytes& pair : nibbles) {
    pair = hn::Zero(tag);
  }

  for (const std::uint32_t secret : batch) {
    const Bytes black = blacks_of(guesses, secrets.pegs_of(secret));
    for (int pair = 0; pair < Pairs; ++pair) {
      const Bytes steps = hn::LoadDup128(tag, black_steps[pair]);
      nibbles[pair] = hn::Add(nibbles[pair], hn::TableLookupBytes(steps, black));
    }
  }

  for (std::size_t pair = 0; pair < Pairs; ++pair) {
    Halves& odd = sizes[(2 * pair) + 1];
    Halves& even = sizes[(2 * pair) + 2];
    add_nibbles(hn::PromoteTo(WordTag(), hn::LowerHalf(half, nibbles[pair])), odd.lower,
                even.lower);
    add_nibbles(hn::PromoteTo(WordTag(), hn::UpperHalf(half, nibbles[pair])), odd.upper,
                even.upper);
  }
}

template <int Pegs, std::size_t Parts>
HWY_INLINE void count_parts(const SecretTable& secrets, std::span<const std::uint32_t> members,
                            const GuessBlock& block, std::size_t first, Halves (&sizes)[Parts]) {
  const ByteTag tag;
  const Bytes palette = hn::LoadDup128(tag, block.palette.data());

  Bytes guesses[Pegs];
  for (std::size_t step = 0; step < Pegs; ++step) {
    const Bytes labels = hn::Load(tag, block.labels + (step * block.stride) + first);
    guesses[step] = hn::TableLookupBytes(palette, labels);
  }

  for (Halves& size : sizes) {
    size = {hn::Zero(WordTag()), hn::Zero(WordTag())};
  }
  for (auto rest = members; !rest.empty();) {
    const auto batch = rest.first(std::min(rest.size(), secrets_per_nibble));
    rest = rest.subspan(batch.size());
    count_batch<Parts / 2>(guesses, secrets, batch, sizes);
  }

  // The rest of the class has no blacks.
  const Words all = hn::Set(WordTag(), static_cast<std::uint16_t>(members.size()));
  sizes[0] = {all, all};
  for (std::size_t black = 1; black < Parts; ++black) {
    sizes[0].lower = hn::Sub(sizes[0].lower, sizes[black].lower);
    sizes[0].upper = hn::Sub(sizes[0].upper, sizes[black].upper);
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

template <int Pegs, int Pairs = 1>
bool split(const SecretTable& secrets, const HitClass& hit_class, const Tangents& tangents,
           std::uint16_t budget, GuessBlock& block) {
  if constexpr (2 * Pairs < Pegs) {
    if (hit_class.hits > 2 * Pairs) {
      return split<Pegs, Pairs + 1>(secrets, hit_class, tangents, budget, block);
    }
  }

  bool any_left = false;
  for (std::size_t first = 0; first < block.count; first += lanes) {
    std::uint16_t* const stored = &block.bounds[first];
    Halves bounds{hn::Load(WordTag(), stored), hn::Load(WordTag(), stored + (lanes / 2))};
    if (are_all_dropped(bounds)) {
      continue;
    }

    Halves sizes[(2 * Pairs) + 1] = {};
    count_parts<Pegs>(secrets, hit_class.secrets, block, first, sizes);
    for (std::size_t black = 0; black < std::size(sizes); ++black) {
      store(sizes[black], &block.sizes[hit_class.hits][black][first]);
    }

    add_parts(sizes, tangents, bounds);
    bounds = {drop_over(bounds.lower, budget), drop_over(bounds.upper, budget)};
    store(bounds, stored);
    any_left |= !are_all_dropped(bounds);
  }
  return any_left;
}

ClassKernels class_kernels(int pegs) {
  return for_pegs(pegs, [](auto fixed) {
    return ClassKernels{measure<fixed>, classify<fixed>, list, split<fixed>};
  });
}

#endif

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::mastermind {

HWY_EXPORT(class_kernels);

ClassKernels class_kernels(int pegs) { return PERFLAB_DISPATCH(class_kernels, pegs); }

}  // namespace perflab::mastermind
#endif
