// Keys may come in any order, so one pass reads the rules and a second reads the tree.
#include <fmt/format.h>

#include <map>
#include <vector>

#include "common/text.hpp"
#include "mastermind/formats/json_walk.hpp"
#include "mastermind/formats/notations.hpp"

namespace perflab::mastermind {
namespace {

using Json = nlohmann::json;

void require_type(bool has_type, std::string_view key, std::string_view type) {
  if (!has_type) {
    throw InputError(fmt::format("\"{}\" must be {}", key, type));
  }
}

// The values of one object, without their contents. Looking one up moves `offset` to it.
class Fields {
 public:
  explicit Fields(std::size_t& offset) : offset_(offset) {}

  void add(const std::string& key, const Json& value) { fields_[key] = {value, offset_}; }
  bool contains(const std::string& key) const { return fields_.contains(key); }

  void require_object(const std::string& key) const {
    require_type(at(key).is_object(), key, "an object");
  }

  std::string text(const std::string& key) const {
    require_type(at(key).is_string(), key, "text in quotes");
    return at(key).get<std::string>();
  }

  bool is_on(const std::string& key) const {
    require_type(at(key).is_boolean(), key, "true or false");
    return at(key).get<bool>();
  }

  int number(const std::string& key) const {
    require_type(at(key).is_number_unsigned(), key, "a whole number from 1");
    if (at(key).get<std::uint64_t>() > 1'000'000) {
      throw InputError(fmt::format("\"{}\" is far too large", key));
    }
    return at(key).get<int>();
  }

 private:
  const Json& at(const std::string& key) const {
    const auto found = fields_.find(key);
    if (found == fields_.end()) {
      throw InputError(fmt::format("\"{}\" is missing", key));
    }
    offset_ = found->second.second;
    return found->second.first;
  }

  std::map<std::string, std::pair<Json, std::size_t>> fields_;
  std::size_t& offset_;
};

void check_format(const Fields& document) {
  if (!document.contains("format") ||
      squeeze(document.text("format")) != squeeze(json_format_name)) {
    throw InputError(
        fmt::format(R"(it is not a strategy: "format" must be "{}")", json_format_name));
  }

  const int version = document.number("version");
  if (version != json_format_version) {
    throw InputError(fmt::format("it is {} version {}, and this program reads version {}{}",
                                 json_format_name, version, json_format_version,
                                 version > json_format_version ? "; update perflab" : ""));
  }
}

Alphabet read_alphabet(const Fields& fields, const Rules& rules) {
  if (!fields.contains("alphabet")) {
    return Alphabet::standard(rules.colors);
  }

  Alphabet alphabet(fields.text("alphabet"));
  if (alphabet.colors() != rules.colors) {
    throw InputError(fmt::format(R"("alphabet" names {} colours, but "colors" is {})",
                                 alphabet.colors(), rules.colors));
  }
  return alphabet;
}

void read_header(std::string_view text, std::size_t& offset, StoredStrategy& stored) {
  Fields document(offset);
  Fields rules(offset);
  const auto collect = [&](JsonPath path, const Json& value) {
    if (path.size() == 1) {
      document.add(path[0], value);
    } else if (path.size() == 2 && path[0] == "rules") {
      rules.add(path[1], value);
    }
  };
  walk_json(text, {.on_value = collect, .on_end = {}}, offset);

  offset = 0;
  check_format(document);
  document.require_object("rules");
  stored.strategy.rules = {
      .pegs = rules.number("pegs"),
      .colors = rules.number("colors"),
      .repeats = rules.is_on("repeats"),
      .consistent = rules.is_on("consistent"),
      .leading_zero = !rules.contains("leading_zero") || rules.is_on("leading_zero")};

  // This moves the offset back, so that rules which make no game are blamed on their first line.
  document.require_object("rules");
  validate(stored.strategy.rules);
  stored.alphabet = read_alphabet(rules, stored.strategy.rules);
  document.require_object("root");
}

Reply read_reply(const std::string& key) {
  const std::string text = squeeze(key);
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  if (text.size() != 3 || !is_digit(text[0]) || text[1] != ',' || !is_digit(text[2])) {
    throw InputError(fmt::format("{} is not a reply; write black,white as in 1,2", quote(key)));
  }
  return {.black = text[0] - '0', .white = text[2] - '0'};
}

// A node's path is "root", and then "next" and a reply for each guess before it.
class TreeReader {
 public:
  TreeReader(StoredStrategy& stored, Trail& trail, const std::size_t& offset)
      : stored_(stored), trail_(trail), offset_(offset) {}

  void on_value(JsonPath path, const Json& value) {
    if (open_nodes_.empty()) {
      if (path.size() == 1 && path[0] == "root") {
        open_nodes_.push_back(&stored_.strategy.root);
      }
      return;
    }

    const JsonPath within = path.subspan(node_path_length());
    if (within.size() == 1 && within[0] == "guess") {
      require_type(value.is_string(), "guess", "text in quotes");
      open_nodes_.back()->guess = stored_.alphabet.parse(value.get<std::string>(), pegs());
      trail_.note_guess(offset_);
    } else if (within.size() == 1 && within[0] == "next") {
      require_type(value.is_object(), "next", "an object");
    } else if (within.size() == 2 && within[0] == "next") {
      open_nodes_.push_back(&trail_.enter(*open_nodes_.back(), read_reply(within[1]), pegs()));
      require_guess(value.is_object());
    }
  }

  void on_end(JsonPath path) {
    if (open_nodes_.empty() || path.size() != node_path_length()) {
      return;
    }

    require_guess(open_nodes_.back()->guess != Code());
    open_nodes_.pop_back();
    if (!open_nodes_.empty()) {
      trail_.leave(*open_nodes_.back());
    }
  }

 private:
  static void require_guess(bool has_guess) {
    if (!has_guess) {
      throw InputError("\"guess\" is missing");
    }
  }

  int pegs() const { return stored_.strategy.rules.pegs; }
  std::size_t node_path_length() const { return (2 * open_nodes_.size()) - 1; }

  StoredStrategy& stored_;
  Trail& trail_;
  const std::size_t& offset_;
  std::vector<StrategyNode*> open_nodes_;
};

}  // namespace

StoredStrategy from_json(std::string_view text, Trail& trail) {
  StoredStrategy stored{.strategy = {}, .alphabet = Alphabet::standard(max_colors)};
  std::size_t offset = 0;

  try {
    read_header(text, offset, stored);

    TreeReader tree(stored, trail, offset);
    const JsonVisitor visitor{
        .on_value = [&tree](JsonPath path, const Json& value) { tree.on_value(path, value); },
        .on_end = [&tree](JsonPath path) { tree.on_end(path); }};
    walk_json(text, visitor, offset);
  } catch (const InputError& error) {
    throw trail.error(error.what(), text, offset, stored.alphabet);
  }
  return stored;
}

StoredStrategy from_json(std::string_view text) {
  Trail trail;
  return from_json(text, trail);
}

}  // namespace perflab::mastermind
