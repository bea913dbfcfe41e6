// Turns scores into one-hot masks. A lane holds only eight bits, so a mask is spread over several
// byte planes. Highway includes this once for each target, which its kind of guard allows.
#if defined(PERFLAB_REPLY_MASKS) == defined(HWY_TARGET_TOGGLE)
#ifdef PERFLAB_REPLY_MASKS
#undef PERFLAB_REPLY_MASKS
#else
#define PERFLAB_REPLY_MASKS
#endif

#include <hwy/highway.h>

#include <array>
#include <type_traits>

#include "mastermind/reply.hpp"

#if HWY_TARGET & PERFLAB_VECTOR_TARGETS
HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::ScalableTag<std::uint8_t>;
using Bytes = hn::Vec<ByteTag>;

constexpr std::size_t byte_lanes = hn::MaxLanes(ByteTag());

// A lookup table has 16 entries: a band of 15 scores, and a zero for all other scores.
// Each band fills two planes.
constexpr int band_width = 15;

constexpr int plane_of(int score) { return (score / band_width * 2) + (score % band_width / 8); }

template <int Pegs>
constexpr int plane_count = plane_of(winning_score(Pegs)) + 1;

template <int Pegs>
constexpr auto make_mask_tables() {
  std::array<std::array<std::uint8_t, 16>, plane_count<Pegs> > tables{};
  const auto give_bit = [&tables](int score, int owner) {
    tables[plane_of(owner)][score % band_width] |= 1U << (owner % band_width % 8);
  };

  constexpr int win = winning_score(Pegs);
  for (int score = 0; score <= win; ++score) {
    give_bit(score, score);
  }

  // The win counts twice: it also takes the bit of the score that cannot occur.
  static_assert(win / band_width == (win - 1) / band_width);
  give_bit(win, win - 1);
  return tables;
}

template <int Pegs>
alignas(16) constexpr auto mask_tables = make_mask_tables<Pegs>();

template <int Pegs>
HWY_INLINE Bytes mask_plane(Bytes scores, int plane) {
  const ByteTag tag;

  Bytes entries = scores;
  if constexpr (winning_score(Pegs) >= band_width) {
    // Scores below the band wrap around, so the minimum sends all outsiders to the zero.
    const Bytes band_start = hn::Set(tag, static_cast<std::uint8_t>(plane / 2 * band_width));
    entries = hn::Min(hn::Sub(scores, band_start), hn::Set(tag, band_width));
  }
  return hn::TableLookupBytes(hn::LoadDup128(tag, mask_tables<Pegs>[plane].data()), entries);
}

// Calls `work` with the slices that a tally of this many secrets needs, as a constant.
template <class Work>
HWY_INLINE auto for_slices(std::size_t secrets, const Work& work) {
  if (secrets < 16) {
    return work(std::integral_constant<int, 4>());
  }
  return secrets < 64 ? work(std::integral_constant<int, 6>())
                      : work(std::integral_constant<int, 8>());
}

// The highest lane, with no branch to mispredict.
HWY_INLINE int highest_lane(Bytes values) {
  const hn::ScalableTag<std::uint32_t> tag;
  const Bytes pairs =
      hn::Max(values, hn::BitCast(ByteTag(), hn::ShiftRight<16>(hn::BitCast(tag, values))));
  const Bytes fours =
      hn::Max(pairs, hn::BitCast(ByteTag(), hn::ShiftRight<8>(hn::BitCast(tag, pairs))));
  return static_cast<int>(
      hn::GetLane(hn::MaxOfLanes(tag, hn::And(hn::BitCast(tag, fours), hn::Set(tag, 0xFF)))));
}

// Raises `most` to the highest lane. It rises only a few times in a whole scan.
HWY_INLINE int raise_to_highest(int most, Bytes parts) {
  const hn::RebindToSigned<ByteTag> signed_tag;
  const auto counts = hn::BitCast(signed_tag, parts);

  while (!hn::AllFalse(signed_tag,
                       hn::Gt(counts, hn::Set(signed_tag, static_cast<std::int8_t>(most))))) {
    ++most;
  }
  return most;
}

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
