#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "mastermind/rules.hpp"

namespace perflab::mastermind {

// The `symmetry` slot.
enum class SymmetryUse : std::uint8_t {
  off,
  color_classes,  // Colours not yet guessed are alike, and so are colours that no secret has.
  full,           // Also the rearrangements of pegs and colours that fix every guess so far.
};

// The colours that a representative guess can use, whatever their order and their counts.
struct ColorFilter {
  ColorSet unguessed = 0;
  ColorSet absent = 0;
  ColorSet needless = 0;

  constexpr bool allows(ColorSet used) const {
    const int faults = (used & needless) | after_gap(used, unguessed) | after_gap(used, absent);
    return faults == 0;
  }

  // Of colours that are alike, those that are used although a lower one is not:
  //
  //   alike            0111100
  //   used             0101100
  //   lowest_unused    0010000
  //   -lowest_unused   1110000   that bit and all above it, or none if every colour is used
  //   result           0100000
  static constexpr int after_gap(int used, int alike) {
    const int unused = alike & ~used;
    const int lowest_unused = unused & -unused;
    return used & alike & -lowest_unused;
  }
};

// What is left of that in any position: colours that no secret has are alike.
ColorFilter absent_color_filter(const Rules& rules, ColorSet present);

// The rearrangements that leave a position as it is.
//
// One that fixes every guess so far maps the possible secrets onto themselves, and a guess onto
// one of equal cost. Each rule here drops a guess only for a lower one of equal cost, so the
// lowest of the best guesses always stays.
//
// Without a leading zero, the leftmost peg and colour 1 stay as they are. Otherwise an allowed
// guess could be mapped onto a forbidden one.
class Symmetry {
 public:
  // The symmetry before the first guess.
  Symmetry(const Rules& rules, SymmetryUse use);

  Symmetry after(Code guess) const;

  // Colours that are all alike, since no guess has had them.
  ColorSet unguessed() const { return unguessed_; }

  // Whether a guess must be tried, when the possible secrets use the colours `present`.
  bool is_representative(Code guess, ColorSet present) const;

  // The part of that test that needs only a guess's set of colours.
  ColorFilter color_filter(ColorSet present) const;

  // Whether any rearrangement is left, other than among the colours that no secret has.
  bool moves_guesses() const;

  // The same for equal symmetries, and almost never for others.
  std::uint64_t fingerprint() const;

 private:
  using ColorMap = std::array<std::uint8_t, max_colors + 1>;

  struct Permutation {
    std::array<std::uint8_t, max_pegs> source_of_peg{};
    ColorMap image_of_color{};  // 0 for the colours not yet guessed.
  };

  Symmetry() = default;

  bool extend_to_fix(Code guess, Permutation& permutation) const;
  Code lowest_image(Code guess, const Permutation& permutation) const;
  bool uses_in_order(Code guess, ColorSet alike) const;
  bool uses_lowest_absent(Code guess, ColorSet absent) const;

  Rules rules_;
  ColorSet unguessed_ = 0;
  std::vector<Permutation> permutations_;  // Those that move a peg.
};

}  // namespace perflab::mastermind
