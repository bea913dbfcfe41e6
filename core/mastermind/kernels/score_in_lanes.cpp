#include <algorithm>
#include <array>

#include "common/highway.hpp"
#include "mastermind/kernels/for_pegs.hpp"
#include "mastermind/kernels/scoring.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mastermind/kernels/score_in_lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::score_columns;
#else

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::ScalableTag<std::uint8_t>;
using Bytes = hn::Vec<ByteTag>;

// What one peg of the secret contributes, against a vector of guesses.
struct Probe {
  Bytes color;
  Bytes count;  // The secret's count of that colour, or 0 if an earlier peg has claimed it.
  const std::uint8_t* peg_column;
  const std::uint8_t* color_column;
};

template <std::size_t Pegs>
HWY_INLINE Bytes score_vector(const Probe (&probes)[Pegs], std::size_t first) {
  const ByteTag tag;
  Bytes black = hn::Zero(tag);
  Bytes hits = hn::Zero(tag);

  for (const Probe& probe : probes) {
    // A match is all ones, or -1, so subtracting it counts.
    const auto matches = hn::Eq(hn::LoadU(tag, probe.peg_column + first), probe.color);
    black = hn::Sub(black, hn::VecFromMask(tag, matches));
    hits = hn::Add(hits, hn::Min(hn::LoadU(tag, probe.color_column + first), probe.count));
  }
  return hn::Add(hn::TableLookupBytes(hn::LoadDup128(tag, first_scores.data()), hits), black);
}

template <int Pegs>
void score_pegs(const Codeword& secret, const CodeColumns& guesses, std::size_t start,
                std::span<Score> row) {
  const ByteTag tag;
  constexpr std::size_t lanes = hn::MaxLanes(tag);

  // Only the secret's own colours can hit, so there is one probe a peg, however many colours.
  Probe probes[Pegs] = {};
  ColorCounts unclaimed = secret.counts;
  for (int peg = 0; peg < Pegs; ++peg) {
    const auto color = static_cast<std::uint8_t>(secret.code.color_at(peg));
    probes[peg].color = hn::Set(tag, color);
    probes[peg].count = hn::Set(tag, unclaimed[color]);
    probes[peg].peg_column = guesses.peg_column(peg) + start;
    probes[peg].color_column = guesses.color_column(color) + start;
    unclaimed[color] = 0;
  }

  std::size_t first = 0;
  for (; first + lanes <= row.size(); first += lanes) {
    hn::StoreU(score_vector(probes, first), tag, row.data() + first);
  }

  if (first < row.size()) {
    std::array<Score, lanes> last{};
    hn::StoreU(score_vector(probes, first), tag, last.data());
    std::copy_n(last.begin(), row.size() - first, row.data() + first);
  }
}

void score_columns(const Codeword& secret, const CodeColumns& guesses, std::size_t start,
                   std::span<Score> row) {
  for_pegs(guesses.pegs(), [&](auto pegs) { score_pegs<pegs>(secret, guesses, start, row); });
}

#endif

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::mastermind {

HWY_EXPORT(score_columns);

void score_in_lanes(const Codeword& secret, const CodeList& guesses, std::span<Score> row) {
  score_columns(secret, guesses.columns(), 0, row);
}

void score_columns(const Codeword& code, const CodeColumns& others, std::size_t start,
                   std::span<Score> row) {
  PERFLAB_DISPATCH(score_columns, code, others, start, row);
}

}  // namespace perflab::mastermind
#endif
