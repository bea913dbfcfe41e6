#pragma once

#include <algorithm>
#include <string_view>

#include "common/text.hpp"

namespace perflab::tetris {

// Calls `visit` with each part of the text between separators, empty ones included.
template <class Visit>
void for_each_part(std::string_view text, std::string_view separators, const Visit& visit) {
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    visit(text.substr(start, end - start));
    start = end + 1;
  }
}

// Calls `visit` with each line and its number. A line ends in LF, CRLF or CR.
template <class Visit>
void for_each_line(std::string_view text, const Visit& visit) {
  int number = 0;
  for_each_part(without_byte_order_mark(text), "\n", [&](std::string_view line) {
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    for_each_part(line, "\r", [&](std::string_view part) { visit(part, ++number); });
  });
}

}  // namespace perflab::tetris
