// Sorts secrets into classes, and slices a class. Highway includes this once for each target, which
// its kind of guard allows.
#if defined(PERFLAB_SORT_SECRETS) == defined(HWY_TARGET_TOGGLE)
#ifdef PERFLAB_SORT_SECRETS
#undef PERFLAB_SORT_SECRETS
#else
#define PERFLAB_SORT_SECRETS
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "mastermind/kernels/split_class.hpp"

#if HWY_TARGET & PERFLAB_VECTOR_TARGETS
HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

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

// Writes the sizes of the classes. Unless `hits` is null, it gets each secret's hits.
template <int Pegs>
HWY_INLINE void classify_and_measure(const SecretTable& secrets, const Multiset& multiset,
                                     ClassSizes& sizes, std::uint8_t* hits) {
  const ByteTag tag;
  const auto count = static_cast<std::uint32_t>(secrets.size());
  ColorProbe probes[Pegs] = {};
  aim(probes, secrets, multiset);

  std::uint32_t counted[Pegs + 1] = {count};
  for (std::size_t first = 0; first < count; first += lanes) {
    const Bytes found = hits_from(probes, first);
    if (hits != nullptr) {
      hn::StoreU(found, tag, hits + first);
    }
    for (std::uint8_t some = 1; some <= Pegs; ++some) {
      counted[some] += hn::CountTrue(tag, hn::Eq(found, hn::Set(tag, some)));
    }
  }

  // The lanes past the last secret have no hits, so class 0 is found by subtraction.
  for (int some = 1; some <= Pegs; ++some) {
    sizes[some] = counted[some];
    counted[0] -= counted[some];
  }
  sizes[0] = counted[0];
}

inline std::size_t list_class(std::span<const std::uint8_t> hits, int wanted,
                              std::uint32_t* secrets) {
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

// Each secret shifts the marks up by a bit, and sets the lowest where it has a label's colour.
template <int Pegs>
void slice_class(const SecretTable& secrets, std::span<const std::uint32_t> members,
                 const Palette& palette, Slice* slices) {
  const ByteTag tag;
  for (std::uint8_t first = 0; first < Pegs * max_pegs; first += lanes) {
    const Bytes places = hn::Iota(tag, first);
    const Bytes pegs = hn::ShiftRight<3>(places);
    const Bytes labels = hn::Add(hn::And(places, hn::Set(tag, 7)), hn::Set(tag, 1));
    const Bytes colors = hn::TableLookupBytes(hn::LoadDup128(tag, palette.data()), labels);

    for (std::size_t start = 0; start < members.size(); start += Slice::capacity) {
      Bytes marks = hn::Zero(tag);
      for (const std::uint32_t secret :
           members.subspan(start, std::min(Slice::capacity, members.size() - start))) {
        const Bytes code = hn::LoadDup128(tag, secrets.pegs_of(secret).data());
        const auto matches = hn::Eq(hn::TableLookupBytes(code, pegs), colors);
        marks = hn::Sub(hn::Add(marks, marks), hn::VecFromMask(tag, matches));
      }
      hn::Store(marks, tag, slices[start / Slice::capacity].marks.data() + first);
    }
  }
}

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
