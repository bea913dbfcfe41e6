#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mastermind/code.hpp"

namespace perflab::mastermind {

struct Rules {
  int pegs = 4;
  int colors = 6;
  bool repeats = true;      // Secrets and guesses may use a colour more than once.
  bool consistent = false;  // Only secrets that are still possible may be guessed.

  // Secrets and guesses may start with colour 1, which is the digit 0 in Bulls and Cows.
  bool leading_zero = true;

  bool operator==(const Rules&) const = default;
};

// Throws InputError unless the rules describe a game within the limits of code.hpp.
void validate(const Rules& rules);

std::uint64_t code_count(const Rules& rules);

// Whether the code is one of the game's.
bool allows(const Rules& rules, Code code);

// Throws InputError unless the code is one of the game's. The message calls it by `name`.
void validate_code(const Rules& rules, Code code, std::string_view name);

// Every code of the game, ascending.
std::vector<Code> all_codes(const Rules& rules);

// The first of those, up to this many.
std::vector<Code> lowest_codes(const Rules& rules, std::size_t count);

// Colours, then pegs: "6^4".
std::string size_name(const Rules& rules);

// The rules that forbid some codes, each after a comma: ", no repeats, no leading zero".
std::string describe_bans(const Rules& rules);

// As in "10 colours, 4 pegs, no repeats".
std::string describe(const Rules& rules);

}  // namespace perflab::mastermind
