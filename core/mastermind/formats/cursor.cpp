#include "mastermind/formats/cursor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "common/error.hpp"
#include "common/text.hpp"

namespace perflab::mastermind {
namespace {

// Old DOS editors end a file with it.
constexpr char end_of_file = '\x1A';

char upper(char letter) {
  return static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
}

}  // namespace

bool Cursor::at_end() {
  skip_blanks();
  return next_ == text_.size();
}

char Cursor::peek() { return at_end() ? '\0' : upper(text_[next_]); }

bool Cursor::take(char sign) {
  const bool is_next = !at_end() && upper(text_[next_]) == sign;
  next_ += is_next ? 1 : 0;
  return is_next;
}

void Cursor::expect(char sign, std::string_view purpose) {
  if (!take(sign)) {
    fail_expecting(fmt::format("'{}' {}", sign, purpose));
  }
}

template <class Test>
std::string Cursor::take_while(Test belongs) {
  skip_blanks();

  std::string run;
  while (next_ < text_.size() && belongs(static_cast<unsigned char>(text_[next_]))) {
    run += upper(text_[next_++]);
  }
  return run;
}

std::string Cursor::word() {
  return take_while([](unsigned char letter) { return std::isalnum(letter) != 0; });
}

std::string Cursor::digits() {
  return take_while([](unsigned char letter) { return std::isdigit(letter) != 0; });
}

void Cursor::fail_expecting(std::string_view wanted) {
  if (at_end()) {
    mark_ = text_.find_last_not_of(" \t\r\n");
    throw InputError(fmt::format("expected {}, but the file ends; it is cut short", wanted));
  }

  const std::string_view rest = text_.substr(next_);
  throw InputError(fmt::format("expected {}, but found {}", wanted,
                               quote(rest.substr(0, rest.find_first_of("\r\n")), 12)));
}

void Cursor::skip_blanks() {
  while (next_ < text_.size()) {
    const char letter = text_[next_];
    if (std::isspace(static_cast<unsigned char>(letter)) != 0 || letter == end_of_file) {
      ++next_;
    } else if (letter == '#') {
      next_ = std::min(text_.find_first_of("\r\n", next_), text_.size());
    } else {
      break;
    }
  }
  mark_ = next_;
}

std::optional<std::string> value_in_heading(std::string_view text, std::string_view start) {
  Cursor cursor(text);
  cursor.peek();

  const std::string wanted = squeeze(start);
  for (std::string_view rest = text.substr(0, cursor.mark()); !rest.empty();) {
    const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size() - 1) + 1;
    const std::string line = squeeze(rest.substr(0, end));
    if (line.starts_with(wanted)) {
      return line.substr(wanted.size());
    }
    rest.remove_prefix(end);
  }
  return std::nullopt;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  return 1 + std::ranges::count(text.substr(0, offset), line_end);
}

}  // namespace perflab::mastermind
