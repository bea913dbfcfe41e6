#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "mastermind/formats/notations.hpp"

namespace perflab::mastermind {
namespace {

void play(const StrategyNode& root, Code secret, std::vector<Turn>& turns) {
  turns.clear();
  for (const StrategyNode* node = &root; node != nullptr; node = node->after(turns.back().reply)) {
    turns.push_back({.guess = node->guess, .reply = score(secret, node->guess)});
  }
}

}  // namespace

std::string to_csv(const Strategy& strategy, const Alphabet& alphabet) {
  const std::vector<Code> secrets = all_codes(strategy.rules);
  std::vector<Turn> turns;

  std::size_t longest = 0;
  for (const Code secret : secrets) {
    play(strategy.root, secret, turns);
    longest = std::max(longest, turns.size());
  }

  std::string text = "secret,guesses";
  const auto output = std::back_inserter(text);
  for (std::size_t turn = 1; turn <= longest; ++turn) {
    fmt::format_to(output, ",guess_{0},reply_{0}", turn);
  }
  text += '\n';

  // Codes are quoted, to mark them as text. A spreadsheet would take the reply 1,2 for a number.
  for (const Code secret : secrets) {
    play(strategy.root, secret, turns);
    fmt::format_to(output, "\"{}\",{}", alphabet.spell(secret), turns.size());

    for (const Turn& turn : turns) {
      fmt::format_to(output, ",\"{}\",{}b{}w", alphabet.spell(turn.guess), turn.reply.black,
                     turn.reply.white);
    }
    text.append(2 * (longest - turns.size()), ',').append("\n");
  }
  return text;
}

}  // namespace perflab::mastermind
