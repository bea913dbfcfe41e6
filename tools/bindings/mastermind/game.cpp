#include "bindings/mastermind/game.hpp"

#include <fmt/format.h>

#include "common/error.hpp"
#include "mastermind/exact/problem.hpp"
#include "mastermind/heuristic/problem.hpp"
#include "mastermind/history.hpp"
#include "mastermind/openings.hpp"
#include "mastermind/turn_text.hpp"

namespace perflab::bindings {

using mastermind::Alphabet;
using mastermind::Code;
using mastermind::Reply;
using mastermind::Turn;

namespace {

Game make_game(int pegs, std::optional<int> colors, bool repeats, bool consistent,
               bool leading_zero, const std::optional<std::string>& symbols) {
  const std::optional<Alphabet> alphabet =
      symbols ? std::optional(Alphabet(*symbols)) : std::nullopt;
  const int usual_colors = alphabet ? alphabet->colors() : mastermind::Rules().colors;

  const mastermind::Rules rules{pegs, colors.value_or(usual_colors), repeats, consistent,
                                leading_zero};
  validate(rules);

  if (alphabet && alphabet->colors() != rules.colors) {
    throw InputError(fmt::format("the alphabet names {} colours, but colors is {}; drop one",
                                 alphabet->colors(), rules.colors));
  }
  return {.rules = rules, .alphabet = alphabet.value_or(Alphabet::standard(rules.colors))};
}

ReplyPair pair_of(Reply reply) { return {reply.black, reply.white}; }

// A byte for each peg, leftmost first, with colours from 1.
py::bytes secrets_as_pegs(const Game& game, const HistoryText& history) {
  validate_for_heuristics(game.rules);

  std::string pegs;
  {
    const py::gil_scoped_release released;
    for (const Code secret : possible_secrets(game.rules, game.parse_history(history))) {
      for (int peg = game.rules.pegs - 1; peg >= 0; --peg) {
        pegs += static_cast<char>(secret.color_at(peg));
      }
    }
  }
  return pegs;
}

}  // namespace

Code Game::parse(const std::string& text) const { return parse_code(text, rules, alphabet); }

std::optional<Code> Game::parse_if_given(const std::optional<std::string>& text) const {
  return text ? std::optional(parse(*text)) : std::nullopt;
}

std::vector<Turn> Game::parse_history(const HistoryText& history) const {
  std::vector<Turn> turns;
  for (const auto& [guess, reply] : history) {
    turns.push_back({.guess = parse(guess), .reply = {reply.first, reply.second}});
  }
  return turns;
}

std::vector<std::string> Game::spell(std::span<const Code> codes) const {
  std::vector<std::string> texts;
  texts.reserve(codes.size());
  for (const Code code : codes) {
    texts.push_back(alphabet.spell(code));
  }
  return texts;
}

void bind_game(py::module_& module) {
  py::class_<Game>(module, "Game")
      .def(py::init(&make_game))
      .def_property_readonly("pegs", [](const Game& game) { return game.rules.pegs; })
      .def_property_readonly("repeats", [](const Game& game) { return game.rules.repeats; })
      .def_property_readonly("consistent", [](const Game& game) { return game.rules.consistent; })
      .def_property_readonly("leading_zero",
                             [](const Game& game) { return game.rules.leading_zero; })
      .def_property_readonly("alphabet", [](const Game& game) { return game.alphabet.symbols(); })
      .def("code_count", [](const Game& game) { return code_count(game.rules); })
      .def("describe", [](const Game& game) { return describe(game.rules); })
      .def("check_exact", [](const Game& game) { validate(mastermind::Problem{game.rules}); })
      .def("openings", [](const Game& game) { return game.spell(distinct_openings(game.rules)); })
      .def("secrets_as_pegs", &secrets_as_pegs)
      .def("read_code",
           [](const Game& game, const std::string& text) {
             return game.alphabet.spell(game.parse(text));
           })
      .def("read_reply",
           [](const Game& game, const std::string& text) {
             return pair_of(mastermind::TurnReader(game.rules, game.alphabet).reply(text));
           })
      .def("score", [](const Game& game, const std::string& secret, const std::string& guess) {
        return pair_of(score(game.parse(secret), game.parse(guess)));
      });
}

}  // namespace perflab::bindings
