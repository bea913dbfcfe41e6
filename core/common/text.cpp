#include "common/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cstdint>

namespace perflab {
namespace {

constexpr std::uint32_t byte_order_mark = 0xFEFF;

// The number of bytes in the first character, or 0 if that cannot be seen or is not UTF-8.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) {
    return std::iscntrl(lead) != 0 ? 0 : 1;
  }
  if (length == 1 || length > 4 || length > text.size()) {
    return 0;
  }

  std::uint32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) {
      return 0;
    }
    code = (code << 6) | (byte & 0x3F);
  }

  // Below these lie the second block of control characters, and overlong spellings.
  constexpr std::array<std::uint32_t, 5> least{0, 0, 0xA0, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  const bool is_valid = code >= least.at(length) && code <= 0x10FFFF && !is_surrogate;
  return is_valid && code != byte_order_mark ? length : 0;
}

}  // namespace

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
  if (number < 1000) {
    return std::to_string(number);
  }
  return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

}  // namespace perflab
