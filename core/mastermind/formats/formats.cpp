#include "mastermind/formats/formats.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "common/files.hpp"
#include "common/text.hpp"
#include "mastermind/formats/cursor.hpp"
#include "mastermind/formats/notations.hpp"

namespace perflab::mastermind {
namespace {

using enum StrategyFormat;

constexpr auto endings = std::to_array<std::pair<std::string_view, StrategyFormat>>({
    {".JSON", json},
    {".KNUTH", knuth},
    {".TXT", knuth},
    {".BRACES", braces},
    {".DOT", dot},
    {".GV", dot},
    {".CSV", csv},
    {".HTML", html},
    {".HTM", html},
});

// Knuth's notation and braces have no place for some rules, so a comment lists them.
constexpr std::string_view rules_heading = "# Rules:";

std::string heading_of(const Rules& rules) {
  const std::string list =
      (rules.leading_zero ? "" : describe_bans(rules)) + (rules.consistent ? ", consistent" : "");
  return list.empty() ? "" : fmt::format("{}{}\n", rules_heading, list.substr(1));
}

bool heading_lists(std::string_view text, std::string_view rule) {
  const std::string list = "," + value_in_heading(text, rules_heading).value_or("") + ",";
  return list.find("," + squeeze(rule) + ",") != std::string::npos;
}

StoredStrategy read_along(std::string_view text, GameHints hints, Trail& trail) {
  const StrategyFormat format = format_of_content(text);
  if (format == json) {
    return from_json(text, trail);
  }

  const bool bans_zero = heading_lists(text, "no leading zero");
  hints.leading_zero = hints.leading_zero && !bans_zero;
  hints.repeats = hints.repeats && !heading_lists(text, "no repeats");

  StoredStrategy stored = (format == knuth ? from_knuth : from_braces)(text, hints, trail);
  Rules& rules = stored.strategy.rules;
  rules.consistent = heading_lists(text, "consistent");
  rules.leading_zero = rules.leading_zero && !bans_zero;
  return stored;
}

}  // namespace

std::string_view name_of(StrategyFormat format) {
  constexpr auto names =
      std::to_array<std::string_view>({"json", "knuth", "braces", "dot", "csv", "html"});
  return names.at(static_cast<std::size_t>(format));
}

StrategyFormat format_of_name(const std::filesystem::path& path) {
  for (const auto& [ending, format] : endings) {
    if (squeeze(path.extension().string()) == ending) {
      return format;
    }
  }
  throw InputError(fmt::format(
      "cannot tell the format of {}; end its name in .json, .knuth, .braces, .dot, .csv or .html",
      quote_path(path)));
}

StrategyFormat format_of_content(std::string_view text) {
  Cursor cursor(text);
  if (cursor.at_end()) {
    throw InputError("the file is empty or cut short");
  }

  if (cursor.take('{')) {
    // One of JSON's keys may have lost its quotes. None of them is a guess in braces.
    const std::string word = cursor.word();
    const bool is_key = word == "FORMAT" || word == "VERSION" || word == "RULES" || word == "ROOT";
    return word.empty() || is_key ? json : braces;
  }
  if (cursor.peek() == '[') {
    return json;
  }
  if (!cursor.digits().empty()) {
    return knuth;
  }

  const std::string_view rest = text.substr(cursor.mark());
  throw InputError(fmt::format(
      "line {}: {} starts no strategy; JSON, Knuth's notation and braces can be read, and DOT, "
      "CSV and HTML only written",
      line_at(text, cursor.mark()), quote(rest.substr(0, rest.find_first_of("\r\n")), 16)));
}

std::string write_strategy(const Strategy& strategy, const Alphabet& alphabet,
                           StrategyFormat format) {
  switch (format) {
    case json:
      break;
    case knuth:
      return heading_of(strategy.rules) + to_knuth(strategy, alphabet);
    case braces:
      return heading_of(strategy.rules) + to_braces(strategy);
    case dot:
      return to_dot(strategy, alphabet);
    case csv:
      return to_csv(strategy, alphabet);
    case html:
      return to_html(strategy, alphabet);
  }
  return to_json(strategy, alphabet);
}

Reading read_strategy(std::string_view text, const GameHints& hints) {
  Trail trail;
  return {.stored = read_along(text, hints, trail), .warnings = trail.warnings()};
}

std::size_t line_of_guess(std::string_view text, const GameHints& hints,
                          const std::vector<Turn>& turns) {
  Trail trail(turns);
  read_along(text, hints, trail);
  return line_at(text, trail.offset_of_sought().value_or(0));
}

}  // namespace perflab::mastermind
