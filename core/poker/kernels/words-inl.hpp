// Vectors of 16-bit lanes, and the steps that the kernels share.

// Highway compiles this file once for each target.
#if defined(PERFLAB_POKER_WORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PERFLAB_POKER_WORDS_INL
#undef PERFLAB_POKER_WORDS_INL
#else
#define PERFLAB_POKER_WORDS_INL
#endif

#include <hwy/highway.h>

#include "poker/kernels/lane_tables.hpp"

#if HWY_TARGET & PERFLAB_VECTOR_TARGETS

HWY_BEFORE_NAMESPACE();
namespace perflab::poker::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using WordTag = hn::ScalableTag<std::uint16_t>;
using Words = hn::Vec<WordTag>;
using WordMask = hn::Mask<WordTag>;
using SumTag = hn::Repartition<std::uint32_t, WordTag>;
using Sums = hn::Vec<SumTag>;

inline constexpr std::size_t lanes = hn::MaxLanes(WordTag());

// An array of structs of vectors, which start unset. A built-in one would call the struct's
// implicit constructor, which is compiled for no target and fails on NEON.
template <class Vectors, std::size_t count>
union Unset {
  HWY_INLINE Unset() {}
  HWY_INLINE Vectors& operator[](std::size_t index) { return items[index]; }

  Vectors items[count];
};

HWY_INLINE Words all_lanes(int value) {
  return hn::Set(WordTag(), static_cast<std::uint16_t>(value));
}

// For values below 2^15. Before AVX-512, x86 compares only signed lanes in one step.
HWY_INLINE WordMask exceeds(Words left, Words right) {
  const hn::RebindToSigned<WordTag> tag;
  return hn::RebindMask(WordTag(), hn::Gt(hn::BitCast(tag, left), hn::BitCast(tag, right)));
}

HWY_INLINE WordMask is_any(Words words) { return exceeds(words, all_lanes(0)); }

#if HWY_TARGET <= HWY_AVX3
HWY_INLINE Words add_one_where(WordMask mask, Words counts) {
  return hn::IfThenElse(mask, hn::Add(counts, all_lanes(1)), counts);
}
#else
HWY_INLINE Words add_one_where(WordMask mask, Words counts) {
  return hn::Sub(counts, hn::VecFromMask(WordTag(), mask));
}
#endif

HWY_INLINE Sums sums_of_pairs(Words words) {
  const Sums pairs = hn::BitCast(SumTag(), words);
  return hn::Add(hn::And(pairs, hn::Set(SumTag(), 0xFFFF)), hn::ShiftRight<16>(pairs));
}

HWY_INLINE std::uint32_t sum_of_lanes(Words words) {
  return hn::GetLane(hn::SumOfLanes(SumTag(), sums_of_pairs(words)));
}

HWY_INLINE Words look_up(const ByteTable& table, Words indices) {
  const hn::Repartition<std::uint8_t, WordTag> tag;
  const auto bytes = hn::LoadDup128(tag, table.data());
  return hn::BitCast(WordTag(), hn::TableLookupBytes(bytes, hn::BitCast(tag, indices)));
}

#if HWY_TARGET <= HWY_AVX3
// Highway 1.0 has no TableLookupLanes for 16 bits.
HWY_INLINE Words look_up(const WordTable& table, Words indices) {
  return Words{_mm512_permutexvar_epi16(indices.raw, hn::Load(WordTag(), table.whole.data()).raw)};
}
#else
HWY_INLINE Words look_up(const WordTable& table, Words indices) {
  return hn::Or(look_up(table.low, indices), hn::ShiftLeft<8>(look_up(table.high, indices)));
}
#endif

}  // namespace perflab::poker::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
#endif
