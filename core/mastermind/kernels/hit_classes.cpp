// Sorts secrets into classes, with a secret in each lane.
#include "mastermind/kernels/hit_classes.hpp"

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
using Bytes = hn::Vec<ByteTag>;

constexpr std::size_t lanes = hn::MaxLanes(ByteTag());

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

ClassKernels class_kernels(int pegs) {
  return for_pegs(pegs,
                  [](auto fixed) { return ClassKernels{measure<fixed>, classify<fixed>, list}; });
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
