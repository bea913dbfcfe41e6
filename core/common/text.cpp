#include "common/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <locale>

namespace perflab {
namespace {

const auto& utf8() {
  return std::use_facet<std::codecvt<char32_t, char, std::mbstate_t>>(std::locale::classic());
}

// The number of bytes in the first character, or 0 if that cannot be seen or is not UTF-8.
std::size_t printable_length(std::string_view text) {
  const std::optional<char32_t> point = first_code_point(text);
  const bool is_control = point < U' ' || (point >= U'\x7F' && point < U'\xA0');
  return is_control || point == U'\uFEFF' ? 0 : first_character(text).size();
}

}  // namespace

std::size_t utf8_length(std::string_view bytes, std::size_t most_characters) {
  std::mbstate_t state{};
  return static_cast<unsigned>(utf8().length(state, bytes.data(), bytes.data() + bytes.size(),
                                             std::min(most_characters, bytes.size())));
}

std::string_view first_character(std::string_view text) {
  return text.substr(0, std::max<std::size_t>(utf8_length(text.substr(0, 4), 1), 1));
}

std::optional<char32_t> first_code_point(std::string_view text) {
  std::mbstate_t state{};
  char32_t point = 0;
  const char* read = nullptr;
  char32_t* written = nullptr;
  utf8().in(state, text.data(), text.data() + text.size(), read, &point, &point + 1, written);

  const bool is_surrogate = point >= 0xD800 && point <= 0xDFFF;
  return written == &point || is_surrogate ? std::nullopt : std::optional(point);
}

std::string to_utf8(char32_t point) {
  std::mbstate_t state{};
  std::array<char, 4> bytes{};
  const char32_t* read = nullptr;
  char* written = nullptr;
  utf8().out(state, &point, &point + 1, read, bytes.data(), bytes.data() + bytes.size(), written);
  return {bytes.data(), written};
}

std::string quote(std::string_view text, std::size_t longest) {
  std::string result = "'";
  std::size_t done = 0;
  while (done < std::min(longest, text.size())) {
    const std::size_t length = printable_length(text.substr(done));
    if (length == 0) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[done]));
    }
    result += text.substr(done, length);
    done += std::max<std::size_t>(length, 1);
  }
  return result + (done < text.size() ? "...'" : "'");
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\uFEFF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string squeeze(std::string_view text) {
  std::string result;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (std::isspace(byte) == 0) {
      result += static_cast<char>(std::toupper(byte));
    }
  }
  return result;
}

std::string counted(std::uint64_t number, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", with_commas(number), number == 1 ? one : many);
}

std::string with_commas(std::uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

}  // namespace perflab
