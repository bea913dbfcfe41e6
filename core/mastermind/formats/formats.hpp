// Strategies as files, in each format. docs/strategy-formats.md describes them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "mastermind/formats/stored_strategy.hpp"

namespace perflab::mastermind {

enum class StrategyFormat : std::uint8_t { json, knuth, braces, dot, csv, html };

// As in "braces".
std::string_view name_of(StrategyFormat format);

// The format that a file's ending asks for. Throws InputError for an unknown one.
StrategyFormat format_of_name(const std::filesystem::path& path);

// The format that a text is in. Throws InputError if it is none that can be read.
StrategyFormat format_of_content(std::string_view text);

// The strategy must be valid.
std::string write_strategy(const Strategy& strategy, const Alphabet& alphabet,
                           StrategyFormat format);

struct Reading {
  StoredStrategy stored;
  std::vector<std::string> warnings;  // Slips that do not change the strategy, each with its line.
};

// Reads JSON, Knuth's notation or braces. Throws InputError, with the line and the cause, if the
// text is not well formed. Whether the strategy finds every secret is for verify() to say.
// For a file, take the text from read_text_file(), which removes a byte-order mark.
Reading read_strategy(std::string_view text, const GameHints& hints = {});

// The line of the guess after these turns, or of the last guess on the way to it.
std::size_t line_of_guess(std::string_view text, const GameHints& hints,
                          const std::vector<Turn>& turns);

}  // namespace perflab::mastermind
