#include "mastermind/kernels/arranged_parts.hpp"

#include <algorithm>
#include <array>

#include "common/highway.hpp"
#include "mastermind/kernels/for_pegs.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mastermind/kernels/arranged_parts.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "mastermind/kernels/reply_masks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::most_arranged_parts;
#else

template <int Pegs>
HWY_INLINE void load_guesses(const MultisetIndex& index, MultisetId multiset, std::size_t first,
                             Bytes (&guesses)[Pegs]) {
  for (int peg = 0; peg < Pegs; ++peg) {
    guesses[peg] = hn::LoadU(ByteTag(), index.arranged_peg(multiset, peg) + first);
  }
}

// A match is all ones, or -1, so subtracting it counts.
HWY_INLINE Bytes count_if_equal(Bytes count, Bytes values, int wanted) {
  const ByteTag tag;
  const auto matches = hn::Eq(values, hn::Set(tag, static_cast<std::uint8_t>(wanted)));
  return hn::Sub(count, hn::VecFromMask(tag, matches));
}

template <int Pegs>
HWY_INLINE Bytes blacks_against(const Bytes (&guesses)[Pegs], const PegColors& secret) {
  Bytes black = hn::Zero(ByteTag());
  for (int peg = 0; peg < Pegs; ++peg) {
    black = count_if_equal(black, guesses[peg], secret[peg]);
  }
  return black;
}

template <int Pegs>
constexpr int reply_planes = (winning_score(Pegs) / 8) + 1;

// For each number of hits, lookup tables from the blacks to a bit for the score. The win counts
// twice: it also takes the bit of the score that cannot occur.
template <int Pegs>
alignas(16) constexpr auto score_bits = [] {
  std::array<std::array<std::array<std::uint8_t, 16>, reply_planes<Pegs> >, Pegs + 1> tables{};
  const auto give_bit = [&tables](int hits, int black, int bit) {
    tables[hits][bit / 8][black] |= 1U << (bit % 8);
  };

  for (int hits = 0; hits <= Pegs; ++hits) {
    for (int black = 0; black <= hits; ++black) {
      give_bit(hits, black, score_of(black, hits));
    }
  }
  give_bit(Pegs, Pegs, winning_score(Pegs) - 1);
  return tables;
}();

// The lane-wise maximum of the parts of `Vectors` vectors of arrangements, from `first` on.
template <int Pegs, int Vectors>
HWY_INLINE Bytes most_in_lanes(const MultisetIndex& index, MultisetId multiset, std::size_t first,
                               std::span<const CodeIndex> secrets) {
  const ByteTag tag;
  const std::uint8_t* const hits = index.hits(multiset);

  Bytes guesses[Vectors][Pegs];
  Bytes seen[Vectors][reply_planes<Pegs>];
  for (int vector = 0; vector < Vectors; ++vector) {
    load_guesses(index, multiset, first + (vector * byte_lanes), guesses[vector]);
    for (Bytes& plane : seen[vector]) {
      plane = hn::Zero(tag);
    }
  }

  for (const CodeIndex secret : secrets) {
    const auto& tables = score_bits<Pegs>[hits[index.multiset_of(secret)]];
    for (int vector = 0; vector < Vectors; ++vector) {
      const Bytes black = blacks_against(guesses[vector], index.pegs_of(secret));
      for (int plane = 0; plane < reply_planes<Pegs>; ++plane) {
        const Bytes bits = hn::TableLookupBytes(hn::LoadDup128(tag, tables[plane].data()), black);
        seen[vector][plane] = hn::Or(seen[vector][plane], bits);
      }
    }
  }

  Bytes most = hn::Zero(tag);
  for (int vector = 0; vector < Vectors; ++vector) {
    Bytes parts = hn::Zero(tag);
    for (const Bytes& plane : seen[vector]) {
      parts = hn::Add(parts, hn::PopulationCount(plane));
    }
    const std::size_t left = index.arrangements(multiset).size() - first - (vector * byte_lanes);
    most = hn::Max(most, hn::IfThenElseZero(hn::FirstN(tag, std::min(byte_lanes, left)), parts));
  }
  return most;
}

template <int Pegs>
int most_parts_for_pegs(const MultisetIndex& index, MultisetId multiset,
                        std::span<const CodeIndex> secrets) {
  const std::size_t count = index.arrangements(multiset).size();

  Bytes most = hn::Zero(ByteTag());
  std::size_t first = 0;
  for (; first + byte_lanes < count; first += 2 * byte_lanes) {
    most = hn::Max(most, most_in_lanes<Pegs, 2>(index, multiset, first, secrets));
  }
  if (first < count) {
    most = hn::Max(most, most_in_lanes<Pegs, 1>(index, multiset, first, secrets));
  }
  return highest_lane(most);
}

int most_arranged_parts(const MultisetIndex& index, MultisetId multiset,
                        std::span<const CodeIndex> secrets) {
  return for_pegs(index.pegs(),
                  [&](auto pegs) { return most_parts_for_pegs<pegs>(index, multiset, secrets); });
}

#endif

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::mastermind {

HWY_EXPORT(most_arranged_parts);

int most_arranged_parts(const MultisetIndex& index, MultisetId multiset,
                        std::span<const CodeIndex> secrets) {
  return PERFLAB_DISPATCH(most_arranged_parts, index, multiset, secrets);
}

}  // namespace perflab::mastermind
#endif
