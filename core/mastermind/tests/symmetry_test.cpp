#include "mastermind/exact/symmetry/symmetry.hpp"

#include <algorithm>
#include <numeric>

#include "common/tests/catch.hpp"
#include "mastermind/openings.hpp"
#include "mastermind/tests/reference.hpp"

namespace perflab::mastermind::testing {
namespace {

constexpr ColorSet every_color = 0xFFFE;

std::vector<Code> representatives(const Rules& rules, const Symmetry& symmetry, ColorSet present) {
  std::vector<Code> codes = all_codes(rules);
  std::erase_if(codes, [&](Code code) { return !symmetry.is_representative(code, present); });
  return codes;
}

// Tries every permutation of the pegs with every permutation of the colours.
std::vector<Code> lowest_of_each_orbit(const Rules& rules, const std::vector<Code>& guesses) {
  std::vector<int> pegs(rules.pegs);
  std::vector<int> colors(rules.colors);
  std::iota(pegs.begin(), pegs.end(), 0);
  std::iota(colors.begin(), colors.end(), 1);

  const auto image = [&](Code code) {
    Code result;
    for (const int peg : pegs) {
      result = result.followed_by(colors[code.color_at(peg) - 1]);
    }
    return result;
  };

  const std::vector<Code> every_code = all_codes(rules);
  std::vector<Code> codes = every_code;
  do {
    do {
      const auto is_fixed = [&](Code guess) { return image(guess) == guess; };
      const auto stays_allowed = [&](Code code) { return allows(rules, image(code)); };
      if (std::ranges::all_of(guesses, is_fixed) &&
          std::ranges::all_of(every_code, stays_allowed)) {
        std::erase_if(codes, [&](Code code) { return image(code) < code; });
      }
    } while (std::ranges::next_permutation(colors).found);
  } while (std::ranges::next_permutation(pegs).found);
  return codes;
}

TEST_CASE("the classic game has five openings", "[basics]") {
  const Rules rules;
  CHECK(representatives(rules, Symmetry(rules, SymmetryUse::full), every_color) ==
        std::vector{Code(0x1111), Code(0x1112), Code(0x1122), Code(0x1123), Code(0x1234)});
  CHECK(representatives(rules, Symmetry(rules, SymmetryUse::color_classes), every_color).size() ==
        15);
}

TEST_CASE("the openings are the lowest guess of each orbit", "[basics]") {
  for (const auto& [colors, pegs] : {std::pair(4, 1), {5, 3}, {4, 4}, {3, 5}}) {
    for (const Rules& rules : under_every_rule(colors, pegs)) {
      INFO(describe(rules));
      CHECK(distinct_openings(rules) == lowest_of_each_orbit(rules, {}));
    }
  }
}

TEST_CASE("exactly the lowest guess of each orbit is kept", "[basics]") {
  Random random(4);
  for (const Rules& rules :
       {Rules{4, 5}, Rules{4, 5, false}, Rules{5, 3}, Rules{3, 6},
        Rules{.pegs = 4, .colors = 4, .leading_zero = false},
        Rules{.pegs = 3, .colors = 5, .repeats = false, .leading_zero = false}}) {
    for (int trial = 0; trial < 20; ++trial) {
      Symmetry symmetry(rules, SymmetryUse::full);
      std::vector<Code> guesses;

      for (int turn = 0; turn < 3; ++turn) {
        guesses.push_back(random_code(rules, random));
        symmetry = symmetry.after(guesses.back());
        REQUIRE(representatives(rules, symmetry, every_color) ==
                lowest_of_each_orbit(rules, guesses));
      }
    }
  }
}

TEST_CASE("absent colours stand for each other", "[basics]") {
  constexpr ColorSet only_three_and_four = 0b11000;
  const auto is_kept = [](const Rules& rules, std::uint32_t guess) {
    const Symmetry symmetry = Symmetry(rules, SymmetryUse::color_classes).after(Code(0x12));
    return symmetry.is_representative(Code(guess), only_three_and_four);
  };

  CHECK(is_kept({2, 4}, 0x11));
  CHECK_FALSE(is_kept({2, 4}, 0x12));
  CHECK(is_kept({2, 4, false}, 0x12));
  CHECK_FALSE(is_kept({2, 4, false}, 0x21));
  CHECK_FALSE(is_kept({2, 4, false}, 0x32));
}

}  // namespace
}  // namespace perflab::mastermind::testing
