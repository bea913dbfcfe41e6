#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace perflab {

// Users' text for a one-line message: quoted, shortened, and with unprintable bytes escaped.
std::string quote(std::string_view text, std::size_t longest = 40);

// How many of the first bytes are UTF-8.
std::size_t utf8_length(std::string_view bytes, std::size_t most_characters = SIZE_MAX);

// It may take several bytes. A byte that is no UTF-8 stands alone, and has no code point.
std::string_view first_character(std::string_view text);
std::optional<char32_t> first_code_point(std::string_view text);

std::string to_utf8(char32_t point);

// UTF-8 that was saved on Windows may start with one.
std::string_view without_byte_order_mark(std::string_view text);

// The text without its spaces, tabs and line ends, in upper case.
std::string squeeze(std::string_view text);

// As in "1 guess" or "1,296 guesses".
std::string counted(std::uint64_t number, std::string_view one, std::string_view many);

// 11228 as "11,228".
std::string with_commas(std::uint64_t number);

}  // namespace perflab
