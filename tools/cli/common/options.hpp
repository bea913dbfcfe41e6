// Options that every program reads in the same way.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <optional>
#include <string>

#include "common/text.hpp"

namespace perflab::cli {

// Sets `target` only if the option is given, even as an empty string.
template <class Value>
CLI::Option* add_optional(CLI::App& command, const std::string& name, std::optional<Value>& target,
                          const std::string& help) {
  return command.add_option_function<Value>(
      name, [&target](const Value& value) { target = value; }, help);
}

// CLI11 would read a leading zero as octal, and nothing at all as zero.
inline std::string to_decimal(std::string text) {
  text = squeeze(text);
  if (text.empty() || text.find_first_not_of("-0123456789") != std::string::npos) {
    throw CLI::ValidationError(fmt::format("{} is not a whole number", quote(text)));
  }
  return text.substr(std::min(text.find_first_not_of('0'), text.size() - 1));
}

inline void add_number(CLI::App& command, const std::string& name, std::optional<int>& target,
                       const std::string& help) {
  add_optional(command, name, target, help)->transform(to_decimal);
}

inline void add_threads(CLI::App& command, int& threads) {
  command.add_option("--threads", threads, "Use at most this many threads (default: all cores)")
      ->transform(to_decimal)
      ->check(CLI::Range(1, 4096).description(""));
}

}  // namespace perflab::cli
