// The reader and the writer of each format. docs/strategy-formats.md describes them.
#pragma once

#include <string>
#include <string_view>
#include "mastermind/alphabet.hpp"
#include "mastermind/formats/trail.hpp"
#include "mastermind/strategy.hpp"
#include "mastermind/strategy_json.hpp"

namespace perflab::mastermind {

// JSON. Its writer is in strategy_json.hpp.

inline constexpr std::string_view json_format_name = "mastermind-strategy";
inline constexpr int json_format_version = 1;

StoredStrategy from_json(std::string_view text, Trail& trail);

// Knuth's notation: 4 (12: 1, 0, 0; 2 (11); 1).

// A first line that starts like this names the colours.
inline constexpr std::string_view knuth_alphabet_heading = "# Alphabet:";

// The strategy must be valid.
std::string to_knuth(const Strategy& strategy, const Alphabet& alphabet);

StoredStrategy from_knuth(std::string_view text, const GameHints& hints, Trail& trail);

// Strategies in braces: {AB:{10:{AA:{00:BB}},02:BA}}.

// The colours are always A, B and so on.
std::string to_braces(const Strategy& strategy);

StoredStrategy from_braces(std::string_view text, const GameHints& hints, Trail& trail);

// The formats that are only written. Each takes a valid strategy, and leaves out the guesses that
// no game reaches. An alphabet holds only letters and digits, so no code needs an escape.

// A graph for Graphviz.
std::string to_dot(const Strategy& strategy, const Alphabet& alphabet);

// A line for each secret, with the guesses and replies of its game.
std::string to_csv(const Strategy& strategy, const Alphabet& alphabet);

// One page, which needs no other file, where a person walks the tree.
std::string to_html(const Strategy& strategy, const Alphabet& alphabet);

}  // namespace perflab::mastermind
