#include "mastermind/exact/symmetry/symmetry.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include "common/random.hpp"

namespace perflab::mastermind {
namespace {

// A colour that may not lead cannot stand for another, nor another for it.
ColorSet movable_colors(const Rules& rules) {
  const unsigned pinned = rules.leading_zero ? 0 : 1;
  return static_cast<ColorSet>(((1U << rules.colors) - 1 - pinned) << 1);
}

bool contains(ColorSet set, int color) { return (set & (1U << color)) != 0; }

int take_lowest(ColorSet& set) {
  const int lowest = std::countr_zero(set);
  set &= static_cast<ColorSet>(set - 1);
  return lowest;
}

}  // namespace

ColorFilter absent_color_filter(const Rules& rules, ColorSet present) {
  const auto absent = static_cast<ColorSet>(movable_colors(rules) & ~present);
  const auto all_but_lowest = static_cast<ColorSet>(absent & (absent - 1));
  return {.absent = absent, .needless = rules.repeats ? all_but_lowest : ColorSet{0}};
}

Symmetry::Symmetry(const Rules& rules, SymmetryUse use)
    : rules_(rules), unguessed_(movable_colors(rules)) {
  if (use != SymmetryUse::full) {
    return;
  }

  Permutation permutation;
  auto sources = std::span(permutation.source_of_peg).first(rules.pegs);
  std::iota(sources.begin(), sources.end(), 0);
  if (!rules.leading_zero) {
    sources = sources.first(rules.pegs - 1);
    permutation.image_of_color[1] = 1;
  }

  while (std::next_permutation(sources.begin(), sources.end())) {
    permutations_.push_back(permutation);
  }
}

Symmetry Symmetry::after(Code guess) const {
  Symmetry next;
  next.rules_ = rules_;
  next.unguessed_ = unguessed_ & ~guess.colors();

  for (Permutation permutation : permutations_) {
    if (extend_to_fix(guess, permutation)) {
      next.permutations_.push_back(permutation);
    }
  }
  return next;
}

bool Symmetry::is_representative(Code guess, ColorSet present) const {
  const auto absent = static_cast<ColorSet>(movable_colors(rules_) & ~present);
  if (!uses_lowest_absent(guess, absent) || !uses_in_order(guess, unguessed_)) {
    return false;
  }

  return std::ranges::none_of(permutations_, [&](const Permutation& permutation) {
    return lowest_image(guess, permutation) < guess;
  });
}

ColorFilter Symmetry::color_filter(ColorSet present) const {
  ColorFilter filter = absent_color_filter(rules_, present);
  filter.unguessed = unguessed_;
  return filter;
}

bool Symmetry::moves_guesses() const {
  return !permutations_.empty() || std::popcount(unguessed_) > 1;
}

std::uint64_t Symmetry::fingerprint() const {
  std::uint64_t print = Random(unguessed_).next();
  for (const Permutation& permutation : permutations_) {
    const auto images = std::bit_cast<std::array<std::uint64_t, 2>>(permutation.image_of_color);
    for (const std::uint64_t word :
         {std::bit_cast<std::uint64_t>(permutation.source_of_peg), images[0], images[1]}) {
      print = Random(print ^ word).next();
    }
  }
  return print;
}

// Once the pegs have moved, the guess says where each of its colours must go.
bool Symmetry::extend_to_fix(Code guess, Permutation& permutation) const {
  ColorSet free_images = unguessed_;

  for (int peg = 0; peg < rules_.pegs; ++peg) {
    const int wanted = guess.color_at(peg);
    std::uint8_t& image =
        permutation.image_of_color[guess.color_at(permutation.source_of_peg[peg])];

    if (image == 0 && contains(free_images, wanted)) {
      image = static_cast<std::uint8_t>(wanted);
      free_images &= static_cast<ColorSet>(~(1U << wanted));
    }
    if (image != wanted) {
      return false;
    }
  }
  return true;
}

// The colours not yet guessed may go anywhere among themselves, so each takes the lowest left.
Code Symmetry::lowest_image(Code guess, const Permutation& permutation) const {
  ColorMap image_of_color = permutation.image_of_color;
  ColorSet free_images = unguessed_;

  Code result;
  for (int peg = rules_.pegs - 1; peg >= 0; --peg) {
    std::uint8_t& image = image_of_color[guess.color_at(permutation.source_of_peg[peg])];
    if (image == 0) {
      image = static_cast<std::uint8_t>(take_lowest(free_images));
    }
    result = result.followed_by(image);
  }
  return result;
}

// Whether colours that are alike first appear in ascending order, with none skipped.
bool Symmetry::uses_in_order(Code guess, ColorSet alike) const {
  ColorSet unused = alike;
  for (int peg = rules_.pegs - 1; peg >= 0; --peg) {
    const int color = guess.color_at(peg);
    if (contains(unused, color) && take_lowest(unused) != color) {
      return false;
    }
  }
  return true;
}

// A colour that no secret has never scores, so with repeats the lowest stands for them all.
bool Symmetry::uses_lowest_absent(Code guess, ColorSet absent) const {
  if (!rules_.repeats) {
    return uses_in_order(guess, absent);
  }

  const int all_but_lowest = absent & (absent - 1);
  return (guess.colors() & all_but_lowest) == 0;
}

}  // namespace perflab::mastermind
