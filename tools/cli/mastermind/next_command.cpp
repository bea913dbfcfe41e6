#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "cli/mastermind/advice_text.hpp"
#include "cli/mastermind/commands.hpp"
#include "cli/mastermind/output.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "mastermind/history.hpp"
#include "mastermind/turn_text.hpp"

namespace perflab::cli {
namespace {

using mastermind::Code;
using mastermind::Turn;
using mastermind::turn_separators;
using Json = nlohmann::ordered_json;

// Several turns in one pair of quotes are split as the shell would have split them. Turns that come
// from a file may bring its byte-order mark, and a blank word for each blank line.
std::vector<std::string> split_words(const std::vector<std::string>& arguments) {
  std::vector<std::string> words;
  for (const std::string& typed : arguments) {
    const std::string argument(without_byte_order_mark(typed));
    if (squeeze(argument).empty()) {
      continue;
    }
    if (argument.find_first_of(turn_separators) == argument.find_last_of(turn_separators)) {
      words.push_back(argument);
      continue;
    }

    std::istringstream stream(argument);
    words.insert(words.end(), std::istream_iterator<std::string>(stream), {});
  }
  return words;
}

// The shell splits `1122:1 2` at the space, so a word with no guess goes back to its turn. A comma
// or a semicolon may stand between turns.
std::vector<std::string> join_turns(const std::vector<std::string>& words) {
  std::vector<std::string> turns;
  for (const std::string& word : words) {
    if (turns.empty() || word.find_first_of(turn_separators) != std::string::npos) {
      turns.push_back(word);
    } else {
      turns.back() += ' ' + word;
    }
  }

  for (std::string& turn : turns) {
    turn.erase(turn.find_last_not_of(",; \t\r\n") + 1);
  }
  return turns;
}

mastermind::Rules rules_fitting_turns(const std::vector<std::string>& turns) {
  const std::size_t end = turns.empty() ? 0 : turns.front().find_first_of(turn_separators);
  if (end == 0 || end == std::string::npos) {
    return {};
  }
  return rules_fitting(turns.front().substr(0, end));
}

std::vector<Turn> parse_history(const std::vector<std::string>& turns, const NamedRules& game) {
  mastermind::TurnReader reader(game.rules, game.alphabet);

  std::vector<Turn> history;
  for (const std::string& turn : turns) {
    try {
      history.push_back(reader.turn(turn));
    } catch (const InputError& error) {
      const bool names_colors = std::string_view(error.what()).ends_with(game.alphabet.symbols());
      throw InputError(fmt::format("turn {}: {}{}", history.size() + 1, error.what(),
                                   names_colors ? ", or give --colors or --alphabet" : ""));
    }
  }
  return history;
}

Outcome contradiction(const std::vector<Turn>& history, const NamedRules& game, const Pegs& pegs) {
  const auto corrections = corrections_for(game.rules, history);

  Json listed = Json::array();
  for (const mastermind::Correction& correction : corrections) {
    listed.push_back({{"turn", correction.turn + 1},
                      {"guess", game.alphabet.spell(history[correction.turn].guess)},
                      {"black", correction.reply.black},
                      {"white", correction.reply.white},
                      {"remaining", correction.secrets}});
  }
  return {
      .json = {{"remaining", 0}, {"guess", nullptr}, {"solved", false}, {"corrections", listed}},
      .text = describe_contradiction(history, corrections, pegs),
      .exit_code = ExitCode::check_failed};
}

Outcome solved(Code secret, std::size_t turns, const Pegs& pegs) {
  const std::string spelled = pegs.alphabet().spell(secret);
  return {
      .json = {{"remaining", 1},
               {"guess", spelled},
               {"solved", true},
               {"secrets", Json::array({spelled})}},
      .text = fmt::format("Solved in {}: the secret is {}.\n", guesses(turns), pegs.code(secret))};
}

Json outlook_json(const mastermind::Outlook& outlook, const mastermind::Alphabet& alphabet) {
  Json json = {{"guess", alphabet.spell(outlook.guess)},
               {"can_win", outlook.can_win},
               {"parts", outlook.parts},
               {"largest_part", outlook.largest_part},
               {"expected_part", outlook.expected_part},
               {"bits", outlook.bits}};
  if (outlook.average_guesses) {
    json["average_guesses"] = *outlook.average_guesses;
  }
  return json;
}

Outcome advice(const Suggestion& suggestion, std::span<const Code> secrets, std::size_t shown,
               const Pegs& pegs) {
  Json json = {{"remaining", secrets.size()}, {"solved", false}};
  json.update(outlook_json(suggestion.advice.best, pegs.alphabet()));
  json.update({{"method", suggestion.method()}, {"proved_optimal", suggestion.is_optimal()}});

  if (suggestion.advice.possible_secret) {
    json["possible_secret"] = outlook_json(*suggestion.advice.possible_secret, pegs.alphabet());
  }

  json["secrets"] = Json::array();
  for (const Code secret : secrets.first(std::min(shown, secrets.size()))) {
    json["secrets"].push_back(pegs.alphabet().spell(secret));
  }
  return {.json = json,
          .text = describe_secrets(secrets, shown, pegs) + "\n" +
                  describe_suggestion(suggestion, pegs)};
}

Outcome assess(const Assistant& assistant, const std::vector<Turn>& history, std::size_t shown,
               const Pegs& pegs) {
  const NamedRules& game = assistant.game();
  const std::vector<Code> secrets = possible_secrets(game.rules, history);
  if (secrets.empty()) {
    return contradiction(history, game, pegs);
  }

  const auto win = std::ranges::find(history, mastermind::Reply{game.rules.pegs, 0}, &Turn::reply);
  if (win != history.end()) {
    return solved(win->guess, win - history.begin() + 1, pegs);
  }
  return advice(assistant.suggest(history, secrets), secrets, shown, pegs);
}

}  // namespace

Outcome run_next(const NextArguments& arguments) {
  const int shown = arguments.show.value_or(secrets_usually_shown);
  if (shown < 0) {
    throw InputError(fmt::format("--show cannot list {} secrets; use 0 or more", shown));
  }

  const std::vector<std::string> turns = join_turns(split_words(arguments.turns));
  const Assistant assistant(arguments.advice, rules_fitting_turns(turns));
  const NamedRules& game = assistant.game();
  const Pegs pegs(game.alphabet, stdout);

  const std::vector<Turn> history = parse_history(turns, game);
  Outcome outcome = assess(assistant, history, shown, pegs);

  // The board shows how each reply was read.
  const std::string board = describe_board(history, game.rules.pegs, pegs);
  outcome.text.insert(0, board.empty() ? "" : board + "\n");
  return outcome;
}

}  // namespace perflab::cli
