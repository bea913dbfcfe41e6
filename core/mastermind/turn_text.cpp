#include "mastermind/turn_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <regex>

#include "common/error.hpp"
#include "common/text.hpp"

namespace perflab::mastermind {
namespace {

// Without its spaces. The matcher of std::regex recurses for each character.
constexpr std::size_t longest_reply = 100;

// In upper case and without spaces, with a letter for each kind of peg and a digit for "no".
std::string shortened(std::string_view text) {
  static const std::array<std::pair<std::regex, const char*>, 4> rewrites{{
      {std::regex("BLACKS?|BULLS?|REDS?"), "B"},
      {std::regex("WHITES?|COWS?|C"), "W"},
      {std::regex("AND|PEGS?"), ""},
      {std::regex("NOTHING|NONE|NO"), "0"},
  }};

  std::string short_text = squeeze(text);
  for (const auto& [words, replacement] : rewrites) {
    short_text = std::regex_replace(short_text, words, replacement);
  }
  return short_text;
}

// Each of these takes a shortened text.
std::optional<Reply> as_two_numbers(const std::string& text) {
  static const std::regex pattern(R"([(\[]?(\d)[,;./+-]?(\d)[)\]]?)");

  std::smatch found;
  if (!std::regex_match(text, found, pattern)) {
    return std::nullopt;
  }
  return Reply{.black = std::stoi(found[1]), .white = std::stoi(found[2])};
}

std::optional<Reply> as_pegs(const std::string& text) {
  static const std::regex pattern("0|[BW.-](,?[BW.-])*");

  if (!std::regex_match(text, pattern)) {
    return std::nullopt;
  }
  return Reply{.black = static_cast<int>(std::ranges::count(text, 'B')),
               .white = static_cast<int>(std::ranges::count(text, 'W'))};
}

std::optional<Reply> as_named_counts(const std::string& text, char black_letter) {
  static const std::regex pattern(R"(\d[ABW]([,;/+-]?\d[ABW])?|[ABW]\d([,;/+-]?[ABW]\d)?)");

  if (!std::regex_match(text, pattern)) {
    return std::nullopt;
  }

  const bool first_is_black = text[text.find_first_of("ABW")] == black_letter;
  const bool last_is_black = text[text.find_last_of("ABW")] == black_letter;
  const bool has_two = text.size() > 2;
  if (has_two && first_is_black == last_is_black) {
    return std::nullopt;
  }

  const int first = text[text.find_first_not_of("ABW")] - '0';
  const int second = has_two ? text[text.find_last_not_of("ABW")] - '0' : 0;
  return first_is_black ? Reply{first, second} : Reply{second, first};
}

}  // namespace

std::string spell(Reply reply) { return fmt::format("{},{}", reply.black, reply.white); }

std::string spell(const Turn& turn, const Alphabet& alphabet) {
  return alphabet.spell(turn.guess) + ':' + spell(turn.reply);
}

std::string spell(std::span<const Turn> turns, const Alphabet& alphabet) {
  std::string text;
  for (const Turn& turn : turns) {
    text += text.empty() ? "" : " ";
    text += spell(turn, alphabet);
  }
  return text;
}

std::optional<Reply> TurnReader::in_any_form(std::string_view text) {
  if (squeeze(text).size() > longest_reply) {
    throw InputError(fmt::format("{} is not a reply; it is longer than the limit of {} characters",
                                 quote(text), longest_reply));
  }
  if (squeeze(text) == "WIN") {
    return Reply{.black = rules_.pegs};
  }

  const std::string short_text = shortened(text);
  for (const auto form : {as_pegs, as_two_numbers}) {
    if (const std::optional<Reply> reply = form(short_text)) {
      return reply;
    }
  }

  // Only a bare B is in doubt, and the earlier replies settle it.
  const bool is_in_doubt =
      short_text == squeeze(text) && short_text.find_first_of("AW") == std::string::npos;
  const bool uses_a = is_in_doubt ? writes_a_for_black_ : short_text.find('A') != std::string::npos;

  const std::optional<Reply> reply = as_named_counts(short_text, uses_a ? 'A' : 'B');
  if (reply) {
    writes_a_for_black_ = uses_a;
  }
  return reply;
}

Reply TurnReader::reply(std::string_view text) {
  const int pegs = rules_.pegs;
  const std::optional<Reply> reply = in_any_form(text);
  if (!reply) {
    throw InputError(fmt::format(
        "{} is not a reply; write the blacks and then the whites, as in 1,2 or 1A2B or bww",
        quote(text)));
  }

  if (reply->black + reply->white > pegs) {
    throw InputError(
        fmt::format("the reply {} has more than {} peg(s); a peg that is black is not also white",
                    spell(*reply), pegs));
  }
  if (!can_occur(*reply, pegs)) {
    throw InputError(fmt::format(
        "the reply {} cannot occur, since a single peg has nowhere else to go; count again",
        spell(*reply)));
  }
  return *reply;
}

std::string bare_code(std::string_view text) {
  std::string code = squeeze(text);
  std::erase_if(code, [](char sign) { return sign == ',' || sign == '-'; });
  return code;
}

Code parse_code(std::string_view text, const Rules& rules, const Alphabet& alphabet) {
  const Code code = alphabet.parse(bare_code(text), rules.pegs);
  validate_code(rules, code, quote(text));
  return code;
}

Turn TurnReader::turn(std::string_view text) {
  const std::size_t separator = text.find_first_of(turn_separators);
  if (separator == std::string_view::npos) {
    throw InputError(
        fmt::format("{} is not a turn; write GUESS:BLACK,WHITE as in 1122:1,0", quote(text)));
  }
  if (separator != text.find_last_of(turn_separators)) {
    throw InputError(fmt::format("{} holds several turns; put a space between them", quote(text)));
  }
  return {.guess = parse_code(text.substr(0, separator), rules_, alphabet_),
          .reply = reply(text.substr(separator + 1))};
}

}  // namespace perflab::mastermind
