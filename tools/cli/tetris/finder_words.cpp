#include "cli/tetris/finder_words.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "common/text.hpp"
#include "tetris/problem.hpp"

namespace perflab::cli {
namespace {

struct Flag {
  std::string_view commands;
  std::string_view brief;
  std::string_view name;
};

constexpr std::string_view all = "percent path cover setup";

constexpr auto flags = std::to_array<Flag>({
    {all, "t", "tetfu"},
    {all, "fp", "field-path"},
    {all, "p", "patterns"},
    {all, "pp", "patterns-path"},
    {all, "H", "hold"},
    {all, "K", "kicks"},
    {all, "d", "drop"},
    {all, "lp", "log-path"},
    {"percent path setup", "P", "page"},
    {"percent path", "c", "clear-line"},
    {"percent path", "th", "threads"},
    {"path cover setup", "o", "output-base"},
    {"path setup", "s", "split"},
    {"percent", "td", "tree-depth"},
    {"percent", "fc", "failed-count"},
    {"path", "f", "format"},
    {"path", "k", "key"},
    {"path", "L", "max-layer"},
    {"path", "so", "specified-only"},
    {"path", "r", "reserved"},
    {"path", "cb", "cached-bit"},
    {"cover", "m", "mirror"},
    {"cover", "M", "mode"},
    {"cover", "s", "sort"},
    {"cover", "a", "accum"},
    {"cover", "sb", "starting-b2b"},
    {"cover", "P", "priority"},
    {"cover", "l", "last-sd"},
    {"cover", "ms", "max-softdrop"},
    {"cover", "mc", "max-clearline"},
    {"setup", "l", "line"},
    {"setup", "c", "combination"},
    {"setup", "f", "fill"},
    {"setup", "m", "margin"},
    {"setup", "F", "free"},
    {"setup", "e", "exclude"},
    {"setup", "op", "operate"},
    {"setup", "np", "n-pieces"},
    {"setup", "fo", "format"},
});

// These spellings are this program's own too, so they say nothing of whose command it is.
constexpr std::string_view shared =
    "-p --hold --kicks --drop --page --threads --format --fill --margin --mirror --mode --sort "
    "--accum --starting-b2b --priority --last-sd --max-softdrop --max-clearline --tree-depth "
    "--combination";

bool is_among(std::string_view word, std::string_view words) {
  return (" " + std::string(words) + " ").find(" " + std::string(word) + " ") != std::string::npos;
}

// Here, -f is also the field.
bool is_finders_f(std::string_view command, const std::string& value) {
  if (command == "path") {
    return is_among(squeeze(value), "CSV HTML LINK");
  }
  const std::string letters = squeeze(tetris::color_letters(value));
  return letters.size() <= tetris::piece_count &&
         letters.find_first_not_of(tetris::piece_letters) == std::string::npos;
}

const Flag* flag_of(std::string_view command, std::string_view spelling, const std::string& value) {
  const auto* const found = std::ranges::find_if(flags, [&](const Flag& flag) {
    return is_among(command, flag.commands) &&
           (spelling == "-" + std::string(flag.brief) || spelling == "--" + std::string(flag.name));
  });
  return found == flags.end() || (spelling == "-f" && !is_finders_f(command, value)) ? nullptr
                                                                                     : found;
}

class Translation {
 public:
  explicit Translation(std::string command) : command_(std::move(command)) {}

  // Takes the first word, and its value if it has one. Returns how many words that were.
  std::size_t take(std::span<const std::string> words) {
    const std::size_t equals = words[0].find('=');
    const bool is_joined = equals != std::string::npos;
    const std::string spelling = words[0].substr(0, equals);
    const std::string value =
        is_joined ? words[0].substr(equals + 1) : (words.size() > 1 ? words[1] : "");

    const Flag* const flag = flag_of(command_, spelling, value);
    const bool is_own_mirror =
        spelling == "--mirror" && !is_among(squeeze(value), "YES NO Y N TRUE FALSE ON OFF");
    if (flag == nullptr || is_own_mirror || (!is_joined && words.size() == 1)) {
      given_.push_back({words[0], {}});
      return 1;
    }

    is_finders_ = is_finders_ || !is_among(spelling, shared);
    given_.push_back({"--" + std::string(flag->name), value});
    return is_joined ? 1 : 2;
  }

  void append_to(std::vector<std::string>& words) {
    if (is_finders_) {
      add_defaults();
    }

    for (const auto& [name, value] : given_) {
      if (!value) {
        words.push_back(name);
      } else if (name != "--threads" || !is_finders_ || !is_among(*value, "-1 0")) {
        words.insert(words.end(), {own_name(name), *value});
      }
    }
  }

 private:
  struct Given {
    std::string name;
    std::optional<std::string> value;
  };

  bool has(std::string_view names) const {
    return std::ranges::any_of(given_, [names](const Given& given) {
      return is_among(given.name.substr(0, given.name.find('=')), names);
    });
  }

  void add_defaults() {
    std::error_code ignored;
    const bool has_targets =
        command_ == "cover" && std::ranges::any_of(given_, [](const Given& given) {
          return !given.name.starts_with('-');
        });
    if (!has("--tetfu --field-path --field -f") && !has_targets &&
        std::filesystem::exists("input/field.txt", ignored)) {
      given_.push_back({"--field-path", "input/field.txt"});
    }
    if (command_ == "setup" && !has("--pieces")) {
      given_.push_back({"--most-pieces", {}});
    }
    if (command_ != "percent" && !has("--output-base --out --json")) {
      given_.push_back({"--output-base", "output/"});
    }
    if (!has("--patterns --patterns-path --pattern --pattern-file") &&
        std::filesystem::exists("input/patterns.txt", ignored)) {
      given_.push_back({"--default-pattern-file", "input/patterns.txt"});
    }
  }

  std::string own_name(const std::string& name) const {
    constexpr auto renamed = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"--tetfu", "--field"},
         {"--patterns", "--pattern"},
         {"--patterns-path", "--pattern-file"},
         {"--clear-line", "--height"},
         {"--line", "--height"},
         {"--n-pieces", "--pieces"},
         {"--mirror", "--with-mirror"}});

    if (name == "--format" && has("--output-base")) {
      return "--output-format";
    }
    const auto* const found =
        std::ranges::find(renamed, name, [](const auto& names) { return names.first; });
    return found == renamed.end() ? name : std::string(found->second);
  }

  std::string command_;
  std::vector<Given> given_;
  bool is_finders_ = false;
};

}  // namespace

std::vector<std::string> in_own_words(std::vector<std::string> words) {
  const auto command = std::find_if(words.begin() + 1, words.end(),
                                    [](const std::string& word) { return !word.starts_with('-'); });
  if (command == words.end() || !is_among(*command, all)) {
    return words;
  }

  Translation translation(*command);
  for (std::span rest(command + 1, words.end()); !rest.empty();) {
    rest = rest.subspan(translation.take(rest));
  }

  words.erase(command + 1, words.end());
  translation.append_to(words);
  return words;
}

}  // namespace perflab::cli
