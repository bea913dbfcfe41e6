#include "tetris/comment_options.hpp"

#include <fmt/format.h>

#include <array>
#include <cctype>
#include <vector>

#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/lines.hpp"

namespace perflab::tetris {
namespace {

struct Spelling {
  std::string_view brief;
  std::string_view name;
};

// A setup gives some of the same letters to other options, so its own are looked up first.
constexpr auto setup_spellings = std::to_array<Spelling>({
    {"l", "line"},
    {"c", "combination"},
    {"f", "fill"},
    {"m", "margin"},
    {"F", "free"},
    {"np", "n-pieces"},
    {"e", "exclude"},
    {"op", "operate"},
    {"fo", "format"},
});

constexpr auto spellings = std::to_array<Spelling>({
    {"c", "clear-line"},
    {"p", "patterns"},
    {"pp", "patterns-path"},
    {"H", "hold"},
    {"d", "drop"},
    {"K", "kicks"},
    {"r", "reserved"},
    {"f", "format"},
    {"k", "key"},
    {"s", "split"},
    {"L", "max-layer"},
    {"so", "specified-only"},
    {"o", "output-base"},
    {"lp", "log-path"},
    {"td", "tree-depth"},
    {"fc", "failed-count"},
    {"th", "threads"},
    {"cb", "cached-bit"},
});

// They only say how solution-finder works, or what it writes.
constexpr std::string_view without_effect =
    " format key split max-layer specified-only output-base log-path tree-depth failed-count "
    "threads cached-bit ";

bool is_among(std::string_view word, std::string_view words) {
  return words.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

bool is_count(std::string_view word) {
  return !word.empty() && word.size() <= 2 &&
         word.find_first_not_of("0123456789") == std::string_view::npos;
}

int count_in(const std::string& word) {
  if (!is_count(word)) {
    throw InputError(fmt::format("{} is no number", quote(word)));
  }
  return std::stoi(word);
}

bool is_flag(std::string_view word) {
  const std::size_t letter = word.find_first_not_of('-');
  return (letter == 1 || letter == 2) &&
         std::isalpha(static_cast<unsigned char>(word[letter])) != 0;
}

// The long name, or nothing for a flag that solution-finder lacks.
std::string_view name_of_flag(std::string_view flag, Aim aim) {
  const std::string_view bare = flag.substr(flag.find_first_not_of('-'));
  const auto name_in = [bare](std::span<const Spelling> list) {
    const auto found = std::ranges::find_if(
        list, [bare](const Spelling& each) { return each.brief == bare || each.name == bare; });
    return found == list.end() ? std::string_view() : found->name;
  };

  const std::string_view own = aim == Aim::setup ? name_in(setup_spellings) : "";
  return own.empty() ? name_in(spellings) : own;
}

struct Option {
  std::string flag;
  std::string_view name;
  std::string value = {};
};

std::vector<Option> options_in(std::string_view comment, Aim aim) {
  std::vector<std::string> words;
  for_each_part(comment, " \t\r\n", [&](std::string_view word) {
    if (!word.empty()) {
      words.emplace_back(word);
    }
  });

  // A number at the start is the height of a perfect clear.
  std::vector<Option> options;
  if (!words.empty() && is_count(words.front()) && aim != Aim::setup) {
    options.push_back({words.front(), "clear-line", words.front()});
  }

  for (const std::string& word : words) {
    if (is_flag(word)) {
      const std::string flag = word.substr(0, word.find('='));
      options.push_back(
          {flag, name_of_flag(flag, aim), word.substr(std::min(word.size(), flag.size() + 1))});
    } else if (!options.empty() && options.back().value.empty()) {
      options.back().value = word;
    }
  }

  const bool is_prose =
      std::ranges::all_of(options, [](const Option& option) { return option.name.empty(); });
  return is_prose ? std::vector<Option>() : options;
}

std::string without_quotes(std::string value) {
  std::erase_if(value, [](char letter) { return letter == '"' || letter == '\''; });
  return value;
}

bool changes_nothing(const Option& option, const Request& request) {
  if (option.name == "reserved") {
    return !parse_switch(option.value);
  }
  return is_among(option.name, without_effect) ||
         (option.name == "exclude" && squeeze(option.value) == "NONE") ||
         (option.name == "patterns-path" && request.pattern);
}

void follow(const Option& option, const Request& given, Request& request) {
  const auto& [flag, name, value] = option;
  if (name == "clear-line" || name == "line") {
    request.height = request.height ? request.height : count_in(value);
  } else if (name == "n-pieces") {
    request.pieces = request.pieces ? request.pieces : count_in(value);
  } else if (name == "hold") {
    request.hold = request.hold ? request.hold : parse_switch(value);
  } else if (name == "combination") {
    request.any_order = request.any_order ? request.any_order : parse_switch(value);
  } else if (name == "drop") {
    request.drop = request.drop.value_or(value);
  } else if (name == "kicks") {
    request.kicks = request.kicks.value_or(kicks_named(value));
  } else if (name == "fill") {
    request.fill = given.fill.empty() ? value : given.fill;
  } else if (name == "margin" || name == "free") {
    request.margin += given.margin.empty() ? color_letters(value) : "";
  } else if (name == "patterns") {
    const std::string earlier = request.pattern ? *request.pattern + ";" : "";
    request.pattern = given.pattern.value_or(earlier + without_quotes(value));
  } else if (!changes_nothing(option, given)) {
    throw InputError("there is no such option here; take it out of the comment");
  }
}

}  // namespace

Request with_comment(Request request, std::string_view comment, Aim aim) {
  const Request given = request;
  for (const Option& option : options_in(comment, aim)) {
    try {
      follow(option, given, request);
    } catch (const InputError& error) {
      throw InputError(fmt::format("cannot follow {} in the fumen's comment: {}",
                                   quote(option.flag), error.what()));
    }
  }
  return request;
}

std::string kicks_named(const std::string& value) {
  const bool is_in_folder = value.starts_with('@') || value.starts_with('+');
  const std::string name = squeeze(value.substr(is_in_folder ? 1 : 0));
  if (name == "DEFAULT" || name == "SRS") {
    return "srs";
  }
  if (name == "JSTRIS180" || name == "NOKICKS") {
    return name == "NOKICKS" ? "none" : "jstris";
  }
  return is_in_folder ? fmt::format("kicks/{}.properties", value.substr(1)) : value;
}

bool parse_switch(std::string_view word) {
  const bool is_yes = is_among(squeeze(word), " USE YES Y TRUE T ON OK ALLOW ENABLE VISIBLE ");
  if (!is_yes && !is_among(squeeze(word), " AVOID NO N FALSE F OFF NG DISABLE HIDDEN ")) {
    throw InputError(fmt::format("{} is neither use nor avoid", quote(word)));
  }
  return is_yes;
}

}  // namespace perflab::tetris
