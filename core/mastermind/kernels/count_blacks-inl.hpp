// Two ways to count how many secrets of a class have each number of blacks, for a guess in each
// lane. Highway includes this once for each target, which its kind of guard allows.
#if defined(PERFLAB_COUNT_BLACKS) == defined(HWY_TARGET_TOGGLE)
#ifdef PERFLAB_COUNT_BLACKS
#undef PERFLAB_COUNT_BLACKS
#else
#define PERFLAB_COUNT_BLACKS
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstring>

#include "mastermind/kernels/sort_secrets-inl.hpp"

#if HWY_TARGET & PERFLAB_VECTOR_TARGETS
HWY_BEFORE_NAMESPACE();
namespace perflab::mastermind::HWY_NAMESPACE {

HWY_INLINE Bytes labels_at(const LabelRows& block, int peg, std::size_t first) {
  return hn::Load(ByteTag(), block.labels + (peg * block.stride) + first);
}

// Table p counts 2p + 1 blacks in the low nibble, and 2p + 2 in the high one.
alignas(16) constexpr std::uint8_t black_steps[max_pegs / 2][16] = {
    {0, 0x01, 0x10},
    {0, 0, 0, 0x01, 0x10},
    {0, 0, 0, 0, 0, 0x01, 0x10},
    {0, 0, 0, 0, 0, 0, 0, 0x01, 0x10}};

// One secret at a time. A table lookup turns its blacks into steps for nibble counters.
//
// A vector load can repeat four bytes in all lanes at no cost, but not one byte. So lane i of
// step s compares the peg (s + i % 4) % pegs, and over all steps each lane sees each peg once:
//
//   the secret's pegs, wrapped   a b c d e a b c
//   lanes in step 0              a b c d a b c d ...
//   lanes in step 3              d e a b d e a b ...
template <int Pegs>
class BySecrets {
 public:
  static constexpr std::size_t batch = 15;

  // A lookup counts two parts, so odd hits need no code of their own.
  static constexpr int hits_step = 2;

  HWY_INLINE BySecrets(const LabelRows& block, std::size_t first) {
    const ByteTag tag;
    const Bytes palette = hn::LoadDup128(tag, block.palette.data());
    const Bytes skews = hn::And(hn::Iota(tag, 0), hn::Set(tag, 3));

    for (int step = 0; step < Pegs; ++step) {
      Bytes labels = labels_at(block, step, first);
      for (std::uint8_t skew = 1; skew < 4; ++skew) {
        const Bytes others = labels_at(block, (step + skew) % Pegs, first);
        labels = hn::IfThenElse(hn::Eq(skews, hn::Set(tag, skew)), others, labels);
      }
      guesses_[step] = hn::TableLookupBytes(palette, labels);
    }
  }

  // Writes the sizes for 1 black and more, among `count` secrets from `start`.
  template <std::size_t Parts>
  HWY_INLINE void count(const SecretTable& secrets, const HitClass& hit_class, std::size_t start,
                        std::size_t count, Bytes (&sizes)[Parts]) const {
    const ByteTag tag;
    Bytes nibbles[Parts / 2];
    for (Bytes& pair : nibbles) {
      pair = hn::Zero(tag);
    }

    for (const std::uint32_t secret : hit_class.secrets.subspan(start, count)) {
      const Bytes black = blacks_of(secrets.pegs_of(secret));
      for (std::size_t pair = 0; pair < Parts / 2; ++pair) {
        const Bytes steps = hn::LoadDup128(tag, black_steps[pair]);
        nibbles[pair] = hn::Add(nibbles[pair], hn::TableLookupBytes(steps, black));
      }
    }

    for (std::size_t pair = 0; pair < Parts / 2; ++pair) {
      sizes[(2 * pair) + 1] = hn::And(nibbles[pair], hn::Set(tag, 0xF));
      sizes[(2 * pair) + 2] = hn::ShiftRight<4>(nibbles[pair]);
    }
  }

 private:
  HWY_INLINE Bytes blacks_of(const WrappedPegs& secret) const {
    const ByteTag tag;
    Bytes black = hn::Zero(tag);

    for (std::size_t step = 0; step < Pegs; ++step) {
      std::uint32_t four_pegs = 0;
      std::memcpy(&four_pegs, &secret[step], sizeof four_pegs);
      const Bytes pegs = hn::BitCast(tag, hn::Set(hn::ScalableTag<std::uint32_t>(), four_pegs));

      // A match is all ones, or -1, so subtracting it counts.
      black = hn::Sub(black, hn::VecFromMask(tag, hn::Eq(guesses_[step], pegs)));
    }
    return black;
  }

  Bytes guesses_[Pegs];
};

// Eight secrets at a time, one in each bit of a lane. A lookup in their slice tells which of them
// match a peg. The pegs are added up as in a circuit, with a vector for each binary digit:
//
//   secrets        a b c d
//   peg 1 matches  1 0 1 1
//   peg 2 matches  1 0 0 1
//   ones           0 0 1 0    one secret has 1 black
//   twos           1 0 0 1    two have 2
template <int Pegs>
class BySlices {
 public:
  static constexpr std::size_t batch = 255 / Slice::capacity * Slice::capacity;
  static constexpr int hits_step = 1;

  // A lookup reaches 16 bytes, which are the marks of two pegs.
  HWY_INLINE BySlices(const LabelRows& block, std::size_t first) {
    for (int peg = 0; peg < Pegs; ++peg) {
      const auto offset = static_cast<std::uint8_t>((peg % 2 * max_pegs) - 1);
      places_[peg] = hn::Add(labels_at(block, peg, first), hn::Set(ByteTag(), offset));
    }
  }

  template <std::size_t Parts>
  HWY_INLINE void count(const SecretTable& /*secrets*/, const HitClass& hit_class,
                        std::size_t start, std::size_t count, Bytes (&sizes)[Parts]) const {
    for (Bytes& size : sizes) {
      size = hn::Zero(ByteTag());
    }

    const Slice* slice = hit_class.slices + (start / Slice::capacity);
    for (std::size_t done = 0; done < count; done += Slice::capacity) {
      Bytes digits[std::bit_width(Parts - 1)];
      add_up(*slice++, digits);
      count_digits(digits, sizes);
    }

    // A secret with 3 blacks has the digits of 1 and 2 as well, and was counted for them too.
    for (std::size_t black = Parts - 1; black > 0; --black) {
      for (std::size_t more = black + 1; more < Parts; ++more) {
        sizes[black] = (more & black) == black ? hn::Sub(sizes[black], sizes[more]) : sizes[black];
      }
    }
  }

 private:
  HWY_INLINE Bytes matches(const Slice& slice, int peg) const {
    const std::uint8_t* const marks = slice.marks.data() + (std::size_t{16} * (peg / 2));
    return hn::TableLookupBytes(hn::LoadDup128(ByteTag(), marks), places_[peg]);
  }

  // No secret has more blacks than hits, so the highest digit never carries.
  template <std::size_t Digits>
  HWY_INLINE void add_up(const Slice& slice, Bytes (&digits)[Digits]) const {
    for (Bytes& digit : digits) {
      digit = hn::Zero(ByteTag());
    }
    digits[0] = matches(slice, 0);

    HWY_UNROLL(4)
    for (int peg = 1; peg < Pegs; peg += 2) {
      const Bytes one = matches(slice, peg);
      const Bytes other = peg + 1 < Pegs ? matches(slice, peg + 1) : hn::Zero(ByteTag());

      Bytes carry = hn::Or(hn::And(one, other), hn::And(digits[0], hn::Xor(one, other)));
      digits[0] = hn::Xor(digits[0], hn::Xor(one, other));
      for (Bytes& digit : std::span(digits).subspan(1)) {
        const Bytes before = digit;
        digit = hn::Xor(before, carry);
        carry = hn::And(before, carry);
      }
    }
  }

  // For each number, counts the secrets whose blacks have at least its digits.
  template <std::size_t Digits, std::size_t Parts>
  static HWY_INLINE void count_digits(const Bytes (&digits)[Digits], Bytes (&sizes)[Parts]) {
    HWY_UNROLL(8)
    for (std::size_t black = 1; black < Parts; ++black) {
      Bytes secrets = hn::Set(ByteTag(), 0xFF);
      for (std::size_t digit = 0; digit < Digits; ++digit) {
        secrets = ((black >> digit) & 1) != 0 ? hn::And(secrets, digits[digit]) : secrets;
      }
      sizes[black] = hn::Add(sizes[black], hn::PopulationCount(secrets));
    }
  }

  Bytes places_[Pegs];
};

}  // namespace perflab::mastermind::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
