#include "tetris/field_text.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/text.hpp"
#include "tetris/lines.hpp"

namespace perflab::tetris {
namespace {

// Such as "field.txt", which no field could be.
bool looks_like_a_file_name(const std::string& argument) {
  const std::string ending = squeeze(std::filesystem::path(argument).extension().string());
  return argument.find_first_of("\r\n") == std::string::npos &&
         (ending == ".TXT" || ending == ".FUMEN" || ending == ".JSON");
}

constexpr std::string_view cell_letters = "TILJSZOXG#_*.+";
constexpr std::string_view full_row_of_hashes = "##########";

bool is_height(std::string_view word) {
  return !word.empty() && word.size() <= 2 &&
         word.find_first_not_of("0123456789") == std::string::npos;
}

bool is_row(std::string_view word) {
  return word.size() == width && word.find_first_not_of(cell_letters) == std::string::npos;
}

// Such as "# LST", whose letters could be cells.
bool has_words_after_hashes(std::string_view line) {
  const std::size_t space = line.find_first_of(" \t", line.find('#'));
  const std::size_t word = line.find_first_not_of(" \t", space);
  return word != std::string_view::npos && line.find_first_not_of("# \t") == word &&
         line.find_first_of(" \t", word) != word + 1;
}

// A row may start with # too. One that goes on with an open cell is a row even if it has a mistake,
// which is then named, and not skipped.
bool is_comment(std::string_view line, bool are_hashes_cells) {
  const std::string word = squeeze(line);
  if (!word.starts_with('#')) {
    return false;
  }

  const std::string_view first_row = std::string_view(word).substr(0, word.find('/'));
  const bool has_open_cell = first_row.find_first_of("_.") != std::string::npos;
  if (has_words_after_hashes(line)) {
    return !(is_row(first_row) && has_open_cell);
  }

  const std::size_t after_hashes = word.find_first_not_of('#');
  if (!are_hashes_cells && !is_row(first_row) &&
      (after_hashes == std::string::npos || is_row(first_row.substr(1)))) {
    return true;
  }
  if (after_hashes == std::string::npos) {
    return word.size() == 1;
  }
  return word[after_hashes] != cell::empty &&
         word.find_first_not_of(std::string(cell_letters) + "/") != std::string::npos;
}

// A # after a height, a whole row or a fumen starts a comment. One that touches a fumen is part of
// it, and a row that only goes on with more cells has a mistake.
std::string_view without_last_comment(std::string_view line) {
  if (line.find('#') == std::string_view::npos) {
    return line;
  }

  const bool has_fumen = holds_fumen(line);
  std::string word;
  for (std::size_t place = 0; place < line.size(); ++place) {
    if (line[place] == '#' && !word.empty()) {
      const bool stands_apart = line[place - 1] == ' ' || line[place - 1] == '\t';
      const bool is_text =
          squeeze(line.substr(place, 100)).find_first_not_of(cell_letters) != std::string::npos;
      if (is_height(word) || (stands_apart && has_fumen) ||
          (is_row(word) && (stands_apart || is_text))) {
        return line.substr(0, place);
      }
    }
    if (line[place] == '/' && !has_fumen) {
      word.clear();
    } else if (word.size() <= width) {
      word += squeeze(line.substr(place, 1));
    }
  }
  return line;
}

// Whether rows have # for a filled cell, or there are no others to tell by.
bool draws_with_hashes(std::string_view text) {
  bool has_plain_row = false;
  bool has_hash_row = false;
  for_each_line(text, [&](std::string_view line, int) {
    const std::string word = is_comment(line, true) ? "" : squeeze(without_last_comment(line));
    for_each_part(word, "/", [&](std::string_view row) {
      if (is_row(row) && word != full_row_of_hashes) {
        (row.find('#') == std::string_view::npos ? has_plain_row : has_hash_row) = true;
      }
    });
  });
  return has_hash_row || !(has_plain_row || holds_fumen(text));
}

}  // namespace

const Page& FieldText::page(int number) const {
  if (number < 1 || number > std::ssize(pages)) {
    throw InputError(fmt::format("there is no page {}; choose from 1 to {}", number, pages.size()));
  }
  return pages[number - 1];
}

std::string text_or_file(const std::string& argument) {
  std::error_code ignored;
  const bool is_file = std::filesystem::exists(argument, ignored) ||
                       (looks_like_a_file_name(argument) && !holds_fumen(argument));
  if (!is_file) {
    return argument;
  }

  std::string text = read_text_file(argument, longest_input_file);
  if (squeeze(text).empty()) {
    throw InputError(fmt::format("{} is empty; put rows or a fumen in it", quote_path(argument)));
  }
  if (text.starts_with("tetris-solutions ")) {
    throw InputError(fmt::format("{} holds solutions; query it, and write them as a fumen",
                                 quote_path(argument)));
  }
  return text;
}

std::string without_comments(std::string_view text) {
  std::string kept;
  const bool are_hashes_cells = draws_with_hashes(text);
  for_each_line(text, [&](std::string_view line, int number) {
    if (!are_hashes_cells && squeeze(line) == full_row_of_hashes) {
      throw InputError(fmt::format(
          "line {} may be a full row or a comment; write the row with X, or take the line out",
          number));
    }
    if (!is_comment(line, are_hashes_cells)) {
      kept.append(kept.empty() ? "" : "\n").append(without_last_comment(line));
    }
  });

  const bool is_end_of_link = squeeze(kept).empty() && holds_fumen(text);
  return is_end_of_link ? std::string(text) : kept;
}

FieldText parse_field(std::string_view text, char plus) {
  FieldText field;
  std::string rest;
  for_each_line(without_comments(text), [&](std::string_view line, int) {
    const std::string word = squeeze(line);
    if (is_height(word) && rest.empty() && !field.height) {
      field.height = std::stoi(word);
    } else if (!word.empty()) {
      rest.append(line).append("\n");
    }
  });

  if (holds_fumen(rest)) {
    field.pages = decode_fumen(rest);
  } else {
    std::ranges::replace(rest, '+', plus);
    field.pages.push_back({.field = Picture::parse(rest)});
  }
  return field;
}

std::vector<FieldText> parse_fields(std::string_view text) {
  // A word without a fumen's start goes with the one before, whose line may have been wrapped.
  std::vector<std::string> fumens;
  for_each_part(without_comments(text), " \t\r\n", [&](std::string_view word) {
    if (holds_fumen(word)) {
      fumens.emplace_back();
    }
    if (!fumens.empty()) {
      fumens.back() += word;
    }
  });
  if (fumens.size() < 2) {
    return {parse_field(text)};
  }

  std::vector<FieldText> fields;
  PageBudget budget;
  for (const std::string& fumen : fumens) {
    fields.push_back(parse_field(fumen));
    for (const Page& page : fields.back().pages) {
      budget.spend(page);
    }
  }
  return fields;
}

}  // namespace perflab::tetris
