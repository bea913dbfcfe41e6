#include "mastermind/rules.hpp"

#include <fmt/format.h>

#include <bit>

#include "common/error.hpp"

namespace perflab::mastermind {
namespace {

void append_codes(const Rules& rules, Code start, int pegs_left, std::size_t count,
                  std::vector<Code>& codes) {
  if (pegs_left == 0) {
    codes.push_back(start);
    return;
  }

  const ColorSet taken = rules.repeats ? 0 : start.colors();
  const int lowest = rules.leading_zero || pegs_left < rules.pegs ? 1 : 2;
  for (int color = lowest; color <= rules.colors && codes.size() < count; ++color) {
    if ((taken & (1U << color)) == 0) {
      append_codes(rules, start.followed_by(color), pegs_left - 1, count, codes);
    }
  }
}

bool has_size_of(const Rules& rules, Code code) {
  for (int peg = 0; peg < max_pegs; ++peg) {
    const int color = code.color_at(peg);
    const bool fits = peg < rules.pegs ? color >= 1 && color <= rules.colors : color == 0;
    if (!fits) {
      return false;
    }
  }
  return true;
}

bool has_banned_repeat(const Rules& rules, Code code) {
  return !rules.repeats && std::popcount(code.colors()) != rules.pegs;
}

bool has_banned_zero(const Rules& rules, Code code) {
  return !rules.leading_zero && code.color_at(rules.pegs - 1) == 1;
}

}  // namespace

void validate(const Rules& rules) {
  if (rules.pegs < 1 || rules.pegs > max_pegs) {
    throw InputError(fmt::format("a game cannot have {} pegs; use 1 to {}", rules.pegs, max_pegs));
  }
  if (rules.colors < 2 || rules.colors > max_colors) {
    throw InputError(
        fmt::format("a game cannot have {} colours; use 2 to {}", rules.colors, max_colors));
  }
  if (!rules.repeats && rules.colors < rules.pegs) {
    throw InputError(
        fmt::format("{} colours cannot fill {} pegs without repeats; add colours or allow repeats",
                    rules.colors, rules.pegs));
  }
}

std::uint64_t code_count(const Rules& rules) {
  std::uint64_t count = rules.leading_zero ? rules.colors : rules.colors - 1;
  for (int peg = 1; peg < rules.pegs; ++peg) {
    count *= static_cast<std::uint64_t>(rules.repeats ? rules.colors : rules.colors - peg);
  }
  return count;
}

bool allows(const Rules& rules, Code code) {
  return has_size_of(rules, code) && !has_banned_repeat(rules, code) &&
         !has_banned_zero(rules, code);
}

void validate_code(const Rules& rules, Code code, std::string_view name) {
  if (!has_size_of(rules, code)) {
    throw InputError(fmt::format("{} is not a code of the game {}", name, size_name(rules)));
  }
  if (has_banned_repeat(rules, code)) {
    throw InputError(fmt::format("{} repeats a colour; change it or allow repeats", name));
  }
  if (has_banned_zero(rules, code)) {
    throw InputError(fmt::format(
        "{} starts with the alphabet's first colour; change it or allow a leading zero", name));
  }
}

std::vector<Code> all_codes(const Rules& rules) { return lowest_codes(rules, code_count(rules)); }

std::vector<Code> lowest_codes(const Rules& rules, std::size_t count) {
  std::vector<Code> codes;
  codes.reserve(count);
  append_codes(rules, Code(), rules.pegs, count, codes);
  return codes;
}

std::string size_name(const Rules& rules) { return fmt::format("{}^{}", rules.colors, rules.pegs); }

std::string describe_bans(const Rules& rules) {
  return fmt::format("{}{}", rules.repeats ? "" : ", no repeats",
                     rules.leading_zero ? "" : ", no leading zero");
}

std::string describe(const Rules& rules) {
  return fmt::format("{} colours, {} peg{}{}{}", rules.colors, rules.pegs,
                     rules.pegs == 1 ? "" : "s", describe_bans(rules),
                     rules.consistent ? ", guessing only possible secrets" : "");
}

}  // namespace perflab::mastermind
