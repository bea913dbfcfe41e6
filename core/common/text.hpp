#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace perflab {

// Users' text for a one-line message: quoted, shortened, and with unprintable bytes escaped.
std::string quote(std::string_view text, std::size_t longest = 40);

// UTF-8 that was saved on Windows may start with one.
std::string_view without_byte_order_mark(std::string_view text);

// The text without its spaces, tabs and line ends, in upper case.
std::string squeeze(std::string_view text);

// As in "1 guess" or "1,296 guesses".
std::string counted(std::uint64_t number, std::string_view one, std::string_view many);

// 11228 as "11,228".
std::string with_commas(std::uint64_t number);

}  // namespace perflab
