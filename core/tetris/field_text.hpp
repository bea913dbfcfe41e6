// Fields as users give them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tetris/fumen/fumen.hpp"

namespace perflab::tetris {

inline constexpr std::size_t longest_input_file = 1 << 24;

struct FieldText {
  // A fumen's pages, or one for rows.
  std::vector<Page> pages;

  // What the first line of solution-finder's field files says.
  std::optional<int> height;

  // Counted from 1. Throws InputError if there is no such page.
  const Page& page(int number) const;
};

// The content of the file with this name, or else the text itself. Throws InputError.
std::string text_or_file(const std::string& argument);

// Drops the # comments, also those that hold a fumen. A fumen with nothing but comments around it
// stays, since "#v115@..." is how some links end. Throws InputError for a line that may be either.
std::string without_comments(std::string_view text);

// Takes a fumen, a link that holds one, or rows, in which a + stands for the cell `plus`. Throws
// InputError.
FieldText parse_field(std::string_view text, char plus = cell::margin);

// The same, but each of several fumens in the text gives a field of its own.
std::vector<FieldText> parse_fields(std::string_view text);

}  // namespace perflab::tetris
