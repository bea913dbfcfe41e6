#include "common/quantities.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>
#include <string>

#include "common/error.hpp"
#include "common/text.hpp"

namespace perflab {
namespace {

using Units = std::map<std::string, double>;

std::optional<double> parse_quantity(std::string_view typed, const Units& units) {
  const std::string text = squeeze(typed);
  const char* const end = text.data() + text.size();

  double number = 0;
  const auto [unit_start, error] = std::from_chars(text.data(), end, number);
  const auto unit = units.find(std::string(unit_start, end));
  if (error != std::errc() || !std::isfinite(number) || number < 0 || unit == units.end()) {
    return std::nullopt;
  }
  return number * unit->second;
}

// Drops only those of thousands, since "1,5M" would otherwise be ten times too many.
std::string without_separators(std::string text) {
  const auto is_separator = [](char letter) { return letter == ',' || letter == '_'; };

  for (std::size_t end = text.size(); end > 4 && is_separator(text[end - 4]); end -= 4) {
    text.erase(end - 4, 1);
  }
  return text;
}

}  // namespace

Seconds parse_seconds(std::string_view text, std::string_view option) {
  const Units units{{"", 1}, {"S", 1}, {"M", 60}, {"MIN", 60}, {"H", 3600}, {"D", 86400}};

  if (const std::optional<double> seconds = parse_quantity(text, units)) {
    return Seconds(*seconds);
  }
  throw InputError(
      fmt::format("{} takes a time such as 90, 20min or 2h, not {}", option, quote(text)));
}

std::size_t parse_bytes(std::string_view text, std::string_view option) {
  Units units{{"", 1}, {"B", 1}};
  double factor = 1;
  for (const char prefix : {'K', 'M', 'G', 'T'}) {
    factor *= 1024;
    for (const char* ending : {"", "B", "IB"}) {
      units[fmt::format("{}{}", prefix, ending)] = factor;
    }
  }

  if (const std::optional<double> bytes = parse_quantity(text, units)) {
    constexpr double more_than_any_machine = 0x1p60;
    return static_cast<std::size_t>(std::min(*bytes, more_than_any_machine));
  }
  throw InputError(fmt::format("{} takes a size such as 512M or 4G, not {}", option, quote(text)));
}

std::uint64_t parse_count(std::string_view text, std::string_view option) {
  const std::string digits = without_separators(squeeze(text));

  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), count);
  if (error == std::errc() && end == digits.data() + digits.size()) {
    return count;
  }

  constexpr double last_exact_double = 0x1p53;
  const double amount =
      parse_quantity(digits, {{"", 1}, {"K", 1e3}, {"M", 1e6}, {"G", 1e9}}).value_or(-1);
  if (0 <= amount && amount <= last_exact_double && std::abs(amount - std::round(amount)) < 1e-6) {
    return std::llround(amount);
  }
  throw InputError(
      fmt::format("{} takes a whole number such as 50000 or 10M, not {}", option, quote(text)));
}

}  // namespace perflab
