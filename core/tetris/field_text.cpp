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

// A row may start with # too. One that goes on with an open cell is a row even if it has a mistake,
// which is then named, and not skipped.
bool is_comment(std::string_view line) {
  const std::string word = squeeze(line);
  if (!word.starts_with('#')) {
    return false;
  }

  const std::size_t after_hashes = word.find_first_not_of('#');
  if (after_hashes == std::string::npos) {
    return word.size() == 1;
  }
  return word[after_hashes] != cell::empty &&
         word.find_first_not_of("TILJSZOXG#_*./") != std::string::npos;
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
  for_each_line(text, [&](std::string_view line, int) {
    if (!is_comment(line)) {
      kept.append(kept.empty() ? "" : "\n").append(line);
    }
  });

  const bool is_end_of_link = squeeze(kept).empty() && holds_fumen(text);
  return is_end_of_link ? std::string(text) : kept;
}

FieldText parse_field(std::string_view text) {
  FieldText field;
  std::string rest;
  for_each_line(without_comments(text), [&](std::string_view line, int) {
    const std::string word = squeeze(line);
    const bool is_number =
        word.size() <= 2 && word.find_first_not_of("0123456789") == std::string::npos;
    if (!word.empty() && is_number && rest.empty() && !field.height) {
      field.height = std::stoi(word);
    } else if (!word.empty()) {
      rest.append(line).append("\n");
    }
  });

  if (holds_fumen(rest)) {
    field.pages = decode_fumen(rest);
  } else {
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
