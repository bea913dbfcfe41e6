// Splits a vector of secrets at once. For each score, the secrets that have it are squeezed
// together and stored behind the part so far:
//
//   secrets   11 12 13 14 15
//   scores     2  0  2  3  2    for score 2:  11 13 15
#include "mastermind/kernels/split.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "common/highway.hpp"
#include "mastermind/kernels/for_pegs.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mastermind/kernels/split.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

#if HWY_TARGET & PERFLAB_VECTOR_TARGETS
namespace hn = hwy::HWY_NAMESPACE;
#endif

// Other targets have no instruction that squeezes 16-bit lanes, and one secret at a time is faster.
#if HWY_TARGET != HWY_AVX3_DL
using plain::split_set;
#else

void split_set(std::span<const CodeIndex> secrets, const Replies& guess, const PartBuffer& parts) {
  const hn::ScalableTag<std::uint16_t> tag;
  constexpr std::size_t lanes = hn::MaxLanes(tag);
  static_assert(lanes <= split_overrun);

  constexpr std::size_t chunk = 8 * lanes;
  const Score win = winning_score(guess.pegs);

  for (std::size_t start = 0; start < secrets.size(); start += chunk) {
    const std::size_t count = std::min(chunk, secrets.size() - start);

    // The last vector is filled up with wins, which go nowhere.
    std::array<std::uint16_t, chunk + lanes> replies;
    std::ranges::copy(guess.scores.subspan(start, count), replies.begin());
    hn::StoreU(hn::Set(tag, win), tag, replies.data() + count);

    for (Score score = 0; score < win; ++score) {
      CodeIndex* const part = parts.members + (score * parts.stride);
      std::size_t size = start == 0 ? 0 : parts.sizes[score];

      for (std::size_t first = 0; first < count; first += lanes) {
        const auto belongs = hn::Eq(hn::LoadU(tag, replies.data() + first), hn::Set(tag, score));
        const auto members = hn::MaskedLoad(belongs, tag, secrets.data() + start + first);
        hn::StoreU(hn::Compress(members, belongs), tag, part + size);
        size += hn::CountTrue(tag, belongs);
      }
      parts.sizes[score] = static_cast<std::uint16_t>(size);
    }
  }
}

#endif

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::mark_parts;
#else

static_assert(std::endian::native == std::endian::little);

template <int Win>
void mark_scores(std::span<const Score> scores, std::uint64_t* marks, std::uint16_t* sizes) {
  const hn::ScalableTag<std::uint8_t> tag;
  constexpr std::size_t lanes = hn::MaxLanes(tag);
  std::fill_n(sizes, Win, 0);

  for (std::size_t first = 0; first < scores.size(); first += 64) {
    const std::size_t count = std::min<std::size_t>(64, scores.size() - first);
    const std::uint64_t of_set = ~std::uint64_t{0} >> (64 - count);

    decltype(hn::Zero(tag)) loaded[64 / lanes];
    for (std::size_t vector = 0; vector < 64 / lanes; ++vector) {
      loaded[vector] = hn::LoadU(tag, scores.data() + first + (vector * lanes));
    }

    for (Score score = 0; score < Win; ++score) {
      std::uint64_t word = 0;
      for (std::size_t vector = 0; vector < 64 / lanes; ++vector) {
        std::uint64_t bits = 0;
        const auto belongs = hn::Eq(loaded[vector], hn::Set(tag, score));
        hn::StoreMaskBits(tag, belongs, reinterpret_cast<std::uint8_t*>(&bits));
        word |= bits << (vector * lanes);
      }
      *marks++ = word & of_set;
      sizes[score] += hwy::PopCount(word & of_set);
    }
  }
}

void mark_parts(const Replies& replies, std::uint64_t* marks, std::uint16_t* sizes) {
  for_pegs(replies.pegs,
           [&](auto pegs) { mark_scores<winning_score(pegs)>(replies.scores, marks, sizes); });
}

#endif

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::mastermind {

HWY_EXPORT(mark_parts);
HWY_EXPORT(split_set);

void split_set(std::span<const CodeIndex> secrets, const Replies& replies,
               const PartBuffer& parts) {
  PERFLAB_DISPATCH(split_set, secrets, replies, parts);
}

void mark_parts(const Replies& replies, std::uint64_t* marks, std::uint16_t* sizes) {
  PERFLAB_DISPATCH(mark_parts, replies, marks, sizes);
}

}  // namespace perflab::mastermind
#endif
