#include "tetris/fumen/writer.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/error.hpp"
#include "tetris/fumen/escapes.hpp"

namespace perflab::tetris {
namespace {

constexpr int most_repeats = 64;

std::string number_text(int number, int size) {
  std::string text;
  for (int index = 0; index < size; ++index) {
    text += fumen::digits[(number >> (6 * index)) % fumen::digits.size()];
  }
  return text;
}

std::string field_text(const fumen::Grid& before, const fumen::Grid& after) {
  const auto change_at = [&](int place) { return after.at(place) - before.at(place); };

  std::string text;
  for (int start = 0, end = 0; start < fumen::grid_size; start = end) {
    while (end < fumen::grid_size && change_at(end) == change_at(start)) {
      ++end;
    }
    const int change = change_at(start) + fumen::no_change;
    text += number_text((change * fumen::grid_size) + end - start - 1, 2);
  }
  return text;
}

std::string comment_text(const std::string& comment) {
  std::string escaped = fumen::escape(comment);
  if (escaped.size() > fumen::longest_comment) {
    throw InputError(fmt::format("the comment takes {} of a fumen's {} characters; shorten it",
                                 escaped.size(), fumen::longest_comment));
  }

  std::string text = number_text(static_cast<int>(escaped.size()), 2);
  escaped.resize((escaped.size() + 3) / 4 * 4, ' ');
  for (std::size_t start = 0; start < escaped.size(); start += 4) {
    int group = 0;
    for (std::size_t index = 4; index-- > 0;) {
      group = (group * fumen::comment_base) + (escaped[start + index] - ' ');
    }
    text += number_text(group, 5);
  }
  return text;
}

}  // namespace

std::string FumenWriter::add(const Page& page) {
  const bool has_comment = page.comment != expected_.comment;
  std::string rest = number_text(fumen::Action::of(page, is_first_, has_comment).number, 3);
  rest += has_comment ? comment_text(page.comment) : "";

  const fumen::Grid before = fumen::grid_of(expected_);
  const fumen::Grid grid = fumen::grid_of(page);

  // The next page differs from this one as a reader sees it, so without margins.
  Page stored = page;
  fumen::set_grid(stored, grid);
  expected_ = after(stored);
  is_first_ = false;

  if (grid != before) {
    return with_breaks(end_repeats() + field_text(before, grid) + rest);
  }
  repeated_ += rest;
  return ++repeats_ == most_repeats ? with_breaks(end_repeats()) : "";
}

std::string FumenWriter::finish() {
  if (is_first_) {
    add(Page());
  }
  return with_breaks(end_repeats());
}

std::string FumenWriter::end_repeats() {
  if (repeats_ == 0) {
    return "";
  }
  const int further = std::exchange(repeats_, 0) - 1;
  return number_text(fumen::unchanged_field, 2) + number_text(further, 1) +
         std::exchange(repeated_, "");
}

// The editors put a question mark after every 47 characters, the prefix included.
std::string FumenWriter::with_breaks(const std::string& data) {
  constexpr std::size_t line = 47;

  std::string text;
  for (const char character : written_ == 0 ? fmt::format("v115@{}", data) : data) {
    if (written_ > 0 && written_ % line == 0) {
      text += '?';
    }
    text += character;
    ++written_;
  }
  return text;
}

std::string encode_fumen(std::span<const Page> pages) {
  FumenWriter writer;
  std::string text;
  for (const Page& page : pages) {
    text += writer.add(page);
  }
  return text + writer.finish();
}

}  // namespace perflab::tetris
