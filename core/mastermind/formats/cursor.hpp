#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace perflab::mastermind {

// Reads words and signs from a strategy's text. Spaces, line ends, letter case and comments from
// `#` to the end of a line do not matter. Errors are InputErrors, without a place.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : text_(text) {}

  // The start of the last word or sign that was looked at.
  std::size_t mark() const { return mark_; }
  void move_to(std::size_t offset) { next_ = mark_ = offset; }

  bool at_end();

  // The next character in upper case, or 0 at the end.
  char peek();

  // Takes the sign if it comes next.
  bool take(char sign);
  void expect(char sign, std::string_view purpose);

  // A run of letters and digits, in upper case, or of digits alone. It may be empty.
  std::string word();
  std::string digits();

  // Throws "expected WANTED, but ...".
  [[noreturn]] void fail_expecting(std::string_view wanted);

 private:
  void skip_blanks();

  template <class Test>
  std::string take_while(Test belongs);

  std::string_view text_;
  std::size_t next_ = 0;
  std::size_t mark_ = 0;
};

// What follows `start` in a comment above the strategy, in upper case and without spaces.
std::optional<std::string> value_in_heading(std::string_view text, std::string_view start);

// The line, from 1, that holds a byte of the text.
std::size_t line_at(std::string_view text, std::size_t offset);

}  // namespace perflab::mastermind
