#include "tetris/fumen/escapes.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>
#include <cstdint>
#include <optional>

#include "common/text.hpp"

namespace perflab::tetris::fumen {
namespace {

using CodePoint = std::uint32_t;

constexpr CodePoint replacement = 0xFFFD;
constexpr CodePoint high_surrogates = 0xD800;
constexpr CodePoint low_surrogates = 0xDC00;
constexpr CodePoint first_paired = 0x10000;

bool is_among(CodePoint unit, CodePoint surrogates) { return unit >> 10 == surrogates >> 10; }

bool is_surrogate(CodePoint unit) {
  return is_among(unit, high_surrogates) || is_among(unit, low_surrogates);
}

CodePoint take_utf8(std::string_view& text) {
  const CodePoint point = first_code_point(text).value_or(replacement);
  text.remove_prefix(first_character(text).size());
  return point;
}

// Takes the prefix and that many hexadecimal digits, if the text starts with them.
std::optional<CodePoint> take_hex(std::string_view& text, std::string_view prefix,
                                  std::size_t size) {
  if (!text.starts_with(prefix) || text.size() < prefix.size() + size) {
    return std::nullopt;
  }

  CodePoint value = 0;
  const char* const first = &text[prefix.size()];
  if (std::from_chars(first, first + size, value, 16).ptr != first + size) {
    return std::nullopt;
  }
  text.remove_prefix(prefix.size() + size);
  return value;
}

CodePoint take_byte(std::string_view& text) {
  if (const std::optional<CodePoint> escaped = take_hex(text, "%", 2)) {
    return *escaped;
  }

  const auto byte = static_cast<unsigned char>(text[0]);
  text.remove_prefix(1);
  return byte;
}

CodePoint take_escaped(std::string_view& text) {
  const std::optional<CodePoint> unit = take_hex(text, "%u", 4);
  if (!unit) {
    return take_byte(text);
  }

  std::string_view rest = text;
  const CodePoint partner = take_hex(rest, "%u", 4).value_or(0);
  if (is_among(*unit, high_surrogates) && is_among(partner, low_surrogates)) {
    text = rest;
    return first_paired + ((*unit - high_surrogates) << 10) + (partner - low_surrogates);
  }
  return is_surrogate(*unit) ? replacement : *unit;
}

std::string decode_once(std::string_view link) {
  std::string bytes;
  while (!link.empty()) {
    bytes += static_cast<char>(take_byte(link));
  }
  return bytes;
}

}  // namespace

std::string escape(std::string_view utf8) {
  constexpr std::string_view plain_signs = "@*_+-./";

  std::string escaped;
  while (!utf8.empty()) {
    const CodePoint point = take_utf8(utf8);
    const auto character = static_cast<char>(point);
    if (point < 0x80 &&
        (std::isalnum(character) != 0 || plain_signs.find(character) != std::string_view::npos)) {
      escaped += character;
    } else if (point < 0x100) {
      escaped += fmt::format("%{:02X}", point);
    } else if (point < first_paired) {
      escaped += fmt::format("%u{:04X}", point);
    } else {
      escaped += fmt::format("%u{:04X}%u{:04X}", high_surrogates + ((point - first_paired) >> 10),
                             low_surrogates + (point & 0x3FF));
    }
  }
  return escaped;
}

std::string unescape(std::string_view escaped) {
  std::string utf8;
  while (!escaped.empty()) {
    utf8 += to_utf8(take_escaped(escaped));
  }
  return utf8;
}

std::string decode_link(std::string_view link) { return decode_once(decode_once(link)); }

}  // namespace perflab::tetris::fumen
