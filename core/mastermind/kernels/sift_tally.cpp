// Ranks guesses from the sliced sizes that tally.cpp has stored. A sum over a guess's parts is a
// population count of each slice, times the slice's weight:
//
//   slice 0: 0101    two ones, of weight 1
//   slice 1: 0100    one, of weight 2, so the sizes add up to 4
#include <algorithm>
#include <array>
#include <bit>

#include "common/highway.hpp"
#include "mastermind/kernels/tally.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mastermind/kernels/sift_tally.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "mastermind/kernels/reply_masks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::sift_tally;
#else

using WordTag = hn::ScalableTag<std::uint16_t>;
using Words = hn::Vec<WordTag>;

// The sizes of a vector of guesses, as they were stored.
template <int Slices>
struct StoredSizes {
  const std::uint8_t* start;
  int planes;

  HWY_INLINE Bytes slice(int plane, int bit) const {
    return hn::LoadU(ByteTag(), start + (((plane * Slices) + bit) * byte_lanes));
  }
};

// A number, with each of its bits in all bits of a vector.
template <int Slices>
struct SlicedNumber {
  Bytes bits[Slices];
};

template <int Slices>
HWY_INLINE void slice_number(int number, SlicedNumber<Slices>& sliced) {
  for (int bit = 0; bit < Slices; ++bit) {
    sliced.bits[bit] = hn::Set(ByteTag(), ((number >> bit) & 1) != 0 ? 0xFF : 0);
  }
}

// The sum, over the parts, of what their sizes have beyond a threshold. It subtracts as on
// paper, from the lowest slice up, for eight parts at once. Here are two, with a threshold of 2:
//
//                slice 1   slice 0
//   sizes        10        11        3 and 1
//   threshold    11        00
//   difference   01        11
//   borrow       01        00        the second part falls short, so only the first adds its 1
template <int Slices>
HWY_INLINE Bytes sum_beyond(const StoredSizes<Slices>& sizes,
                            const SlicedNumber<Slices>& threshold) {
  const ByteTag tag;

  Bytes sum = hn::Zero(tag);
  for (int plane = 0; plane < sizes.planes; ++plane) {
    Bytes difference[Slices];
    Bytes borrow = hn::Zero(tag);
    for (int bit = 0; bit < Slices; ++bit) {
      const Bytes size = sizes.slice(plane, bit);
      const Bytes taken = threshold.bits[bit];
      difference[bit] = hn::Xor(hn::Xor(size, taken), borrow);
      borrow = hn::Or(hn::And(taken, borrow), hn::AndNot(size, hn::Or(taken, borrow)));
    }

    // A borrow that is left marks a part below the threshold.
    Bytes beyond = hn::Zero(tag);
    for (int bit = Slices - 1; bit >= 0; --bit) {
      const Bytes ones = hn::PopulationCount(hn::AndNot(borrow, difference[bit]));
      beyond = hn::Add(hn::Add(beyond, beyond), ones);
    }
    sum = hn::Add(sum, beyond);
  }
  return sum;
}

// A size squared is the sum of 2^(j + k) over all pairs of its bits j and k. The 16-bit lanes of
// the even guesses are stored first, and then those of the odd ones.
template <int Slices>
HWY_INLINE void store_squares(const StoredSizes<Slices>& sizes, std::uint16_t* out) {
  const WordTag tag;

  Bytes pairs_by_weight[(2 * Slices) - 1];
  for (Bytes& pairs : pairs_by_weight) {
    pairs = hn::Zero(ByteTag());
  }
  for (int plane = 0; plane < sizes.planes; ++plane) {
    HWY_UNROLL(8)
    for (int high = 0; high < Slices; ++high) {
      HWY_UNROLL(8)
      for (int low = 0; low <= high; ++low) {
        // Two different bits make the pair twice.
        Bytes& pairs = pairs_by_weight[low == high ? 2 * high : low + high + 1];
        const Bytes both = hn::And(sizes.slice(plane, low), sizes.slice(plane, high));
        pairs = hn::Add(pairs, hn::PopulationCount(both));
      }
    }
  }

  Words even = hn::Zero(tag);
  Words odd = hn::Zero(tag);
  for (int weight = (2 * Slices) - 2; weight >= 0; --weight) {
    const Words pairs = hn::BitCast(tag, pairs_by_weight[weight]);
    even = hn::Add(hn::Add(even, even), hn::And(pairs, hn::Set(tag, 0xFF)));
    odd = hn::Add(hn::Add(odd, odd), hn::ShiftRight<8>(pairs));
  }
  hn::StoreU(even, tag, out);
  hn::StoreU(odd, tag, out + (byte_lanes / 2));
}

// Writes the guesses of the vector at `first` whose bits are set in `passing`.
template <int Slices>
HWY_INLINE std::size_t list_passed(const Tally& tally, const StoredSizes<Slices>& sizes,
                                   std::size_t first, Bytes excess, std::uint64_t passing,
                                   RankedColumn* out) {
  std::array<std::uint8_t, byte_lanes> excesses;
  std::array<std::uint16_t, byte_lanes> squares;
  hn::StoreU(excess, ByteTag(), excesses.data());
  store_squares(sizes, squares.data());

  // The win has two bits, and so has added 2.
  const int win = winning_score(tally.pegs);
  const std::uint8_t* const win_slice = sizes.start + (plane_of(win) * Slices * byte_lanes);
  const int win_bit = win % band_width % 8;

  std::size_t count = 0;
  for (; passing != 0; passing &= passing - 1) {
    const std::size_t lane = std::countr_zero(passing);
    const int wins = (win_slice[lane] >> win_bit) & 1;
    const int sum = squares[(lane / 2) + (lane % 2 * byte_lanes / 2)] - (2 * wins);
    out[count++] = {static_cast<std::uint16_t>(first + lane),
                    static_cast<std::uint16_t>(base_excess(tally.secrets) + excesses[lane]),
                    static_cast<std::uint16_t>(sum)};
  }
  return count;
}

// A RankingRule in sliced bits. It judges a vector of guesses.
template <int Slices>
class SlicedRule {
 public:
  HWY_INLINE SlicedRule(const RankingRule& rule, int secrets)
      : has_third_(rule.thresholds[2] < secrets), has_largest_(rule.largest_part < secrets - 1) {
    slice_number(std::min<int>(rule.thresholds[1], secrets), second_);
    slice_number(rule.thresholds[2], third_);
    slice_number(rule.largest_part, largest_);
  }

  // Less the base. Beyond the first threshold lie all secrets but one in each part.
  HWY_INLINE Bytes excess(const StoredSizes<Slices>& sizes, Bytes parts) const {
    const Bytes beyond_first = hn::Sub(hn::Set(ByteTag(), score_limit + 1), parts);
    const Bytes sum = hn::SaturatedAdd(beyond_first, sum_beyond(sizes, second_));
    return has_third_ ? hn::SaturatedAdd(sum, sum_beyond(sizes, third_)) : sum;
  }

  HWY_INLINE hn::Mask<ByteTag> allows(const StoredSizes<Slices>& sizes, Bytes parts) const {
    const Bytes zero = hn::Zero(ByteTag());
    const auto splits = hn::Ne(hn::SaturatedSub(parts, hn::Set(ByteTag(), 1)), zero);
    return has_largest_ ? hn::And(splits, hn::Eq(sum_beyond(sizes, largest_), zero)) : splits;
  }

 private:
  SlicedNumber<Slices> second_ = {};
  SlicedNumber<Slices> third_ = {};
  SlicedNumber<Slices> largest_ = {};
  bool has_third_;
  bool has_largest_;
};

template <int Slices>
Sifted sift_columns(const Tally& tally, const RankingRule& rule, int limit, RankedColumn* passed) {
  const ByteTag tag;
  const SlicedRule<Slices> sliced(rule, static_cast<int>(tally.secrets));
  const int planes = plane_of(winning_score(tally.pegs)) + 1;

  // No guess has as little as the base, so a highest passing byte of 0 lets none through.
  const int base = base_excess(tally.secrets);
  const Bytes highest =
      hn::Set(tag, static_cast<std::uint8_t>(std::clamp(limit - 1 - base, 0, 255)));

  std::size_t count = 0;
  Bytes least = hn::Set(tag, 255);
  for (std::size_t first = 0; first < tally.columns; first += byte_lanes) {
    const StoredSizes<Slices> sizes{tally.sizes + (first * tally_bytes(tally.pegs)), planes};
    const Bytes parts = hn::LoadU(tag, tally.parts + first);
    const Bytes excess = sliced.excess(sizes, parts);

    const auto is_allowed = sliced.allows(sizes, parts);
    const auto is_low = hn::Eq(hn::Min(excess, highest), excess);
    least = hn::IfThenElse(hn::AndNot(is_low, is_allowed), hn::Min(least, excess), least);

    std::uint64_t passing = 0;
    hn::StoreMaskBits(tag, hn::And(is_low, is_allowed), reinterpret_cast<std::uint8_t*>(&passing));
    if (passing != 0) {
      count += list_passed(tally, sizes, first, excess, passing, passed + count);
    }
  }

  std::array<std::uint8_t, byte_lanes> least_bytes{};
  hn::StoreU(least, tag, least_bytes.data());
  return {count, static_cast<std::uint16_t>(base + std::ranges::min(least_bytes))};
}

Sifted sift_tally(const Tally& tally, const RankingRule& rule, int limit,
                  std::span<RankedColumn> passed) {
  return for_slices(tally.secrets, [&](auto slices) {
    return sift_columns<slices>(tally, rule, limit, passed.data());
  });
}

#endif

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::mastermind {

HWY_EXPORT(sift_tally);

Sifted sift_tally(const Tally& tally, const RankingRule& rule, int limit,
                  std::span<RankedColumn> passed) {
  return PERFLAB_DISPATCH(sift_tally, tally, rule, limit, passed);
}

}  // namespace perflab::mastermind
#endif
