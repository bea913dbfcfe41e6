#include "tetris/fumen/escapes.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <optional>

#include "tetris/lines.hpp"

namespace perflab::tetris::fumen {
namespace {

using CodePoint = std::uint32_t;

constexpr CodePoint replacement = 0xFFFD;
constexpr CodePoint high_surrogates = 0xD800;
constexpr CodePoint low_surrogates = 0xDC00;
constexpr CodePoint first_paired = 0x10000;

// By the number of bytes that follow the first, the lowest code point that needs them in UTF-8.
constexpr std::array<CodePoint, 4> utf8_floors{0, 0x80, 0x800, first_paired};

bool is_among(CodePoint unit, CodePoint surrogates) { return unit >> 10 == surrogates >> 10; }

bool is_surrogate(CodePoint unit) {
  return is_among(unit, high_surrogates) || is_among(unit, low_surrogates);
}

CodePoint take_utf8(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::string_view bytes = lead < 0x80 ? text.substr(0, 1) : first_character(text);
  text.remove_prefix(bytes.size());
  if (lead < 0x80) {
    return lead;
  }

  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size != bytes.size() || size < 2 || size > utf8_floors.size()) {
    return replacement;
  }

  CodePoint point = lead & (0x7FU >> size);
  for (const char byte : bytes.substr(1)) {
    point = (point << 6) | (byte & 0x3F);
  }
  const bool is_valid = point >= utf8_floors.at(size - 1) && point <= 0x10FFFF;
  return is_valid && !is_surrogate(point) ? point : replacement;
}

void append_utf8(std::string& text, CodePoint point) {
  int followers = 3;
  while (point < utf8_floors.at(followers)) {
    --followers;
  }

  // The low byte has a one for each byte of the character: 0xC0, 0xE0 or 0xF0.
  const unsigned lead_bits = followers == 0 ? 0 : 0xFF80U >> followers;
  text += static_cast<char>(lead_bits | (point >> (6 * followers)));
  while (followers-- > 0) {
    text += static_cast<char>(0x80 | ((point >> (6 * followers)) & 0x3F));
  }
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
    append_utf8(utf8, take_escaped(escaped));
  }
  return utf8;
}

std::string decode_link(std::string_view link) { return decode_once(decode_once(link)); }

}  // namespace perflab::tetris::fumen
