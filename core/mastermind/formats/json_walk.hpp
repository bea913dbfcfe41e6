// Reads JSON as a stream, so that a large file needs no copy and an error can name its line.
#pragma once

#include <cstddef>
#include <functional>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>

namespace perflab::mastermind {

// The keys that lead to a value, in lower case. An array's elements have an empty one.
using JsonPath = std::span<const std::string>;

struct JsonVisitor {
  // Objects and arrays come empty, and their contents follow.
  std::function<void(JsonPath, const nlohmann::json&)> on_value;
  std::function<void(JsonPath)> on_end;
};

// Throws InputError, without a place, for bad JSON, for endless nesting, and for a key that is
// given twice, in any letter case. `offset` follows the reading, during the visits and after an
// error.
void walk_json(std::string_view text, const JsonVisitor& visitor, std::size_t& offset);

}  // namespace perflab::mastermind
