#include "mastermind/exact/memo/set_key.hpp"

#include <array>
#include <limits>

namespace perflab::mastermind {
namespace {

template <class Value>
using ByColor = std::array<Value, max_colors + 1>;

// How often each colour stands at each peg.
using Census = std::array<ByColor<std::uint16_t>, max_pegs>;

// For each peg and colour, the nibble that it becomes, in its new place.
using Relabelling = std::array<ByColor<std::uint32_t>, max_pegs>;

std::uint64_t mix(std::uint64_t value) { return Random(value).next(); }

// Gives each peg and each colour a signature that no rearrangement changes. A peg that has got
// its place then colours the signatures of the rest, which parts those that were alike.
class Signatures {
 public:
  Signatures(const Census& census, const Rules& rules) : census_(census), rules_(rules) {
    for (int color = 1; color <= rules.colors; ++color) {
      for (int peg = 0; peg < rules.pegs; ++peg) {
        of_color_[color] += mix(census[peg][color]);
      }
    }
  }

  // The peg with the lowest signature, of those not yet taken.
  int take_peg() {
    int chosen = 0;
    std::uint64_t lowest = std::numeric_limits<std::uint64_t>::max();
    for (int peg = 0; peg < rules_.pegs; ++peg) {
      if (taken_[peg]) {
        continue;
      }
      if (const std::uint64_t signature = of_peg(peg); signature <= lowest) {
        chosen = peg;
        lowest = signature;
      }
    }

    take(chosen);
    return chosen;
  }

  void take(int peg) {
    taken_[peg] = true;
    for (int color = 1; color <= rules_.colors; ++color) {
      of_color_[color] = mix(of_color_[color] + census_[peg][color]);
    }
  }

  // The colour's place in the order of the signatures, from 1.
  std::uint32_t place_of_color(int color) const {
    std::uint32_t place = 1;
    for (int other = 1; other <= rules_.colors; ++other) {
      const bool is_tied = of_color_[other] == of_color_[color];
      place += (is_tied ? other < color : of_color_[other] < of_color_[color]) ? 1 : 0;
    }
    return place;
  }

 private:
  std::uint64_t of_peg(int peg) const {
    std::uint64_t signature = 0;
    for (int color = 1; color <= rules_.colors; ++color) {
      signature += of_color_[color] * census_[peg][color];
    }
    return signature;
  }

  const Census& census_;
  const Rules& rules_;
  ByColor<std::uint64_t> of_color_{};
  std::array<bool, max_pegs> taken_{};
};

// Without a leading zero, the leftmost peg always gets place 0, and so does colour 1.
Relabelling standard_order(std::span<const Code> secrets, const Rules& rules) {
  Census census{};
  for (const Code secret : secrets) {
    for (int peg = 0; peg < rules.pegs; ++peg) {
      ++census[peg][secret.color_at(peg)];
    }
  }

  Signatures signatures(census, rules);
  std::array<int, max_pegs> place_of_peg{};
  const int pinned = rules.leading_zero ? 0 : 1;
  if (pinned != 0) {
    signatures.take(rules.pegs - 1);
  }
  for (int place = pinned; place < rules.pegs; ++place) {
    place_of_peg[signatures.take_peg()] = place;
  }

  Relabelling relabelling{};
  for (int color = 1 + pinned; color <= rules.colors; ++color) {
    const std::uint32_t new_color = signatures.place_of_color(color);
    for (int peg = 0; peg < rules.pegs; ++peg) {
      relabelling[peg][color] = new_color << (4 * place_of_peg[peg]);
    }
  }
  return relabelling;
}

}  // namespace

SetKey canonical_key(std::span<const Code> secrets, const Rules& rules, std::uint64_t seed) {
  const Relabelling relabelling = standard_order(secrets, rules);
  const Random keys(mix(seed));

  SetKey key;
  for (const Code secret : secrets) {
    std::uint64_t image = 0;
    for (int peg = 0; peg < rules.pegs; ++peg) {
      image |= relabelling[peg][secret.color_at(peg)];
    }

    Random own_key = keys.skipping(2 * image);
    key ^= SetKey::drawn_from(own_key);
  }
  return key;
}

}  // namespace perflab::mastermind
