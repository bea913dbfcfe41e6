#include "mastermind/formats/json_walk.hpp"

#include <fmt/format.h>

#include <cctype>
#include <iterator>
#include <set>
#include <vector>

#include "common/error.hpp"
#include "common/text.hpp"
#include "mastermind/formats/stored_strategy.hpp"

namespace perflab::mastermind {
namespace {

using Json = nlohmann::json;

// The parser tells its place only in an error, so its input notes the last sign that it took.
class WatchedInput {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the standard's names
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;
  // NOLINTEND(readability-identifier-naming)

  WatchedInput(std::string_view text, std::size_t place, std::size_t& last_sign)
      : text_(text), place_(place), last_sign_(&last_sign) {}

  reference operator*() const { return text_[place_]; }
  bool operator==(const WatchedInput& other) const { return place_ == other.place_; }

  WatchedInput& operator++() {
    if (static_cast<unsigned char>(text_[place_]) > ' ') {
      *last_sign_ = place_;
    }
    ++place_;
    return *this;
  }

 private:
  std::string_view text_;
  std::size_t place_;
  std::size_t* last_sign_;
};

class Walker final : public Json::json_sax_t {
 public:
  Walker(std::string_view text, const JsonVisitor& visitor) : text_(text), visitor_(visitor) {}

  bool null() override { return visit(nullptr); }
  bool boolean(bool value) override { return visit(value); }
  bool number_integer(number_integer_t value) override { return visit(value); }
  bool number_unsigned(number_unsigned_t value) override { return visit(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    return visit(value);
  }
  bool string(string_t& value) override { return visit(value); }
  bool binary(binary_t& /*value*/) override { return false; }

  bool start_object(std::size_t /*size*/) override { return open(empty_object_); }
  bool start_array(std::size_t /*size*/) override { return open(empty_array_); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    path_.back() = name;
    for (char& letter : path_.back()) {
      letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }

    if (!keys_seen_.back().insert(path_.back()).second) {
      throw InputError(fmt::format("the key {} is given twice; remove one", quote(name)));
    }
    return true;
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const Json::exception& error) override {
    if (dynamic_cast<const Json::out_of_range*>(&error) != nullptr) {
      throw InputError("it holds a number that is too large");
    }
    if (bytes_read > text_.size()) {
      throw InputError("it ends before the JSON is complete; the file is empty or cut short");
    }
    throw InputError(
        fmt::format("it is not valid JSON, at {}", quote(text_.substr(bytes_read - 1), 12)));
  }

 private:
  bool visit(const Json& value) {
    visitor_.on_value(path_, value);
    return true;
  }

  bool open(const Json& empty) {
    // Each guess takes two levels: its node, and the node's "next".
    if (std::cmp_greater(path_.size(), 2 * max_strategy_depth)) {
      throw InputError(fmt::format("it is more than {} guesses deep", max_strategy_depth));
    }

    visit(empty);
    path_.emplace_back();
    keys_seen_.emplace_back();
    return true;
  }

  bool close() {
    path_.pop_back();
    keys_seen_.pop_back();
    if (visitor_.on_end) {
      visitor_.on_end(path_);
    }
    return true;
  }

  std::string_view text_;
  const JsonVisitor& visitor_;
  Json empty_object_ = Json::object();
  Json empty_array_ = Json::array();
  std::vector<std::string> path_;
  std::vector<std::set<std::string>> keys_seen_;
};

}  // namespace

void walk_json(std::string_view text, const JsonVisitor& visitor, std::size_t& offset) {
  Walker walker(text, visitor);
  Json::sax_parse(WatchedInput(text, 0, offset), WatchedInput(text, text.size(), offset), &walker);
}

}  // namespace perflab::mastermind
