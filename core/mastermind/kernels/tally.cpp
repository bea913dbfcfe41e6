// Keeps the sizes of a guess's parts in sliced bits: bit r of slice k is bit k of the size of
// part r. Adding a score's one-hot mask then counts for eight parts at once:
//
//   scores of one guess   2      0      2      2
//   masks                 0100 + 0001 + 0100 + 0100 = slice 0: 0101
//                                                     slice 1: 0100, so sizes 3 and 1
#include "mastermind/kernels/tally.hpp"

#include <algorithm>

#include "common/highway.hpp"
#include "mastermind/kernels/for_pegs.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mastermind/kernels/tally.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "mastermind/kernels/reply_masks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::tally_parts;
#else

// Adds two masks to a slice, and returns the carries. Each bit is a full adder: the slice keeps
// whether an odd number of the three are set, and there is a carry where two or more are.
HWY_INLINE Bytes add_two(Bytes& slice, Bytes first, Bytes second) {
  const Bytes either = hn::Xor(first, second);
  const Bytes carries = hn::Or(hn::And(first, second), hn::And(either, slice));
  slice = hn::Xor(either, slice);
  return carries;
}

// Adds a mask with the weight of slice `From`, and carries as far as slice `To`.
template <int From, int To, int Slices>
HWY_INLINE void add_one(Bytes (&slices)[Slices], Bytes mask) {
  for (int slice = From; slice < To; ++slice) {
    const Bytes carries = hn::And(slices[slice], mask);
    slices[slice] = hn::Xor(slices[slice], mask);
    mask = carries;
  }
}

// A tree of adders, so that only one mask in eight has to ripple through the higher slices.
template <int Pegs, int Slices>
HWY_INLINE void add_eight(Bytes (&slices)[Slices], const Bytes (&scores)[8], int plane) {
  Bytes twos[4];
  for (std::size_t pair = 0; pair < std::size(twos); ++pair) {
    twos[pair] = add_two(slices[0], mask_plane<Pegs>(scores[2 * pair], plane),
                         mask_plane<Pegs>(scores[(2 * pair) + 1], plane));
  }

  const Bytes first_fours = add_two(slices[1], twos[0], twos[1]);
  const Bytes second_fours = add_two(slices[1], twos[2], twos[3]);
  add_one<3, Slices>(slices, add_two(slices[2], first_fours, second_fours));
}

template <int Pegs, int Planes, int Slices>
HWY_INLINE void count_sizes(std::span<const Score* const> rows, std::size_t first, int first_plane,
                            Bytes (&sizes)[Planes][Slices]) {
  const ByteTag tag;
  for (auto& slices : sizes) {
    for (Bytes& slice : slices) {
      slice = hn::Zero(tag);
    }
  }

  // The odd rows come first, while the sizes are too small to carry far.
  for (const Score* row : rows.first(rows.size() % 8)) {
    const Bytes scores = hn::LoadU(tag, row + first);
    for (int plane = 0; plane < Planes; ++plane) {
      add_one<0, 3>(sizes[plane], mask_plane<Pegs>(scores, first_plane + plane));
    }
  }

  for (std::size_t start = rows.size() % 8; start < rows.size(); start += 8) {
    Bytes scores[8];
    for (std::size_t row = 0; row < 8; ++row) {
      scores[row] = hn::LoadU(tag, rows[start + row] + first);
      hwy::Prefetch(rows[start + row] + first + 128);
    }
    HWY_UNROLL(3)
    for (int plane = 0; plane < Planes; ++plane) {
      add_eight<Pegs>(sizes[plane], scores, first_plane + plane);
    }
  }
}

// Tallies a vector of guesses, as many planes at a time as the registers hold. Returns its parts.
template <int Pegs, int Slices, int FirstPlane = 0>
HWY_INLINE Bytes tally_planes(const ScoreRows& scores, std::size_t first, std::uint8_t* out) {
  const ByteTag tag;
  constexpr int planes_left = plane_count<Pegs> - FirstPlane;
  constexpr int planes = planes_left <= 3 ? planes_left : 2;

  Bytes sizes[planes][Slices];
  count_sizes<Pegs>(scores.rows, first, FirstPlane, sizes);

  Bytes parts = hn::Zero(tag);
  for (const auto& slices : sizes) {
    Bytes is_used = hn::Zero(tag);
    for (const Bytes& slice : slices) {
      is_used = hn::Or(is_used, slice);
      hn::StoreU(slice, tag, out);
      out += byte_lanes;
    }
    parts = hn::Add(parts, hn::PopulationCount(is_used));
  }

  if constexpr (planes < planes_left) {
    parts = hn::Add(parts, tally_planes<Pegs, Slices, FirstPlane + planes>(scores, first, out));
  }
  return parts;
}

template <int Pegs, int Slices>
int tally_columns(const ScoreRows& scores, const Tally& tally) {
  const ByteTag tag;

  Bytes most = hn::Zero(tag);
  for (std::size_t first = 0; first < scores.columns; first += byte_lanes) {
    std::uint8_t* const out = tally.sizes + (first * tally_bytes(Pegs));
    const auto is_guess = hn::FirstN(tag, std::min(byte_lanes, scores.columns - first));
    const Bytes parts =
        hn::IfThenElseZero(is_guess, tally_planes<Pegs, Slices>(scores, first, out));

    hn::StoreU(parts, tag, tally.parts + first);
    most = hn::Max(most, parts);
  }
  return raise_to_highest(0, most);
}

int tally_parts(const ScoreRows& scores, const Tally& tally) {
  return for_pegs(scores.pegs, [&](auto pegs) {
    return for_slices(tally.secrets, [&](auto slices) {
      return tally_columns<decltype(pegs)::value, slices>(scores, tally);
    });
  });
}

#endif

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::mastermind {

HWY_EXPORT(tally_parts);

int tally_parts(const ScoreRows& scores, const Tally& tally) {
  return PERFLAB_DISPATCH(tally_parts, scores, tally);
}

}  // namespace perflab::mastermind
#endif
