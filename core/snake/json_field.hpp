// A place in a JSON document, which knows its path and names it in every error.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "common/error.hpp"

namespace perflab::snake {

// A field that is null counts as missing, since Go writes an empty list so.
class JsonField {
 public:
  explicit JsonField(const nlohmann::json& document) : value_(&document) {}

  bool exists() const { return value_ != nullptr && !value_->is_null(); }

  JsonField operator[](const char* key) const {
    if (exists() && !value_->is_object()) {
      refuse("an object");
    }
    const bool is_there = exists() && value_->contains(key);
    return {is_there ? &value_->at(key) : nullptr, path_.empty() ? key : path_ + "." + key};
  }

  const JsonField& required() const {
    if (!exists()) {
      throw InputError(
          fmt::format("the request has no \"{}\"; it must be a Battlesnake /move body", path_));
    }
    return *this;
  }

  // None, if the field is missing.
  std::vector<JsonField> items() const {
    std::vector<JsonField> fields;
    if (!exists()) {
      return fields;
    }
    if (!value_->is_array()) {
      refuse("a list");
    }

    fields.reserve(value_->size());
    for (const nlohmann::json& item : *value_) {
      fields.push_back({&item, fmt::format("{}[{}]", path_, fields.size())});
    }
    return fields;
  }

  int integer() const {
    const double number = required().value_->is_number() ? value_->get<double>() : 0.5;
    if (number != std::floor(number) || std::abs(number) > std::numeric_limits<int>::max()) {
      refuse("a whole number within ±2,147,483,647");
    }
    return static_cast<int>(number);
  }

  std::string text() const {
    if (!required().value_->is_string()) {
      refuse("a string");
    }
    return value_->get<std::string>();
  }

  int integer_or(int fallback) const { return exists() ? integer() : fallback; }
  std::string text_or(const std::string& fallback) const { return exists() ? text() : fallback; }

  [[noreturn]] void refuse(std::string_view expected) const {
    const std::string what = path_.empty() ? "the request" : fmt::format("\"{}\"", path_);
    throw InputError(fmt::format("{} must be {}", what, expected));
  }

 private:
  JsonField(const nlohmann::json* value, std::string path)
      : value_(value), path_(std::move(path)) {}

  const nlohmann::json* value_;
  std::string path_;
};

// Throws InputError for text that is not JSON, or is past the limits of a request.
nlohmann::json parse_document(std::string_view text);

}  // namespace perflab::snake
