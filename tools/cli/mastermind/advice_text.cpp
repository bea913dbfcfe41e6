#include "cli/mastermind/advice_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "common/text.hpp"
#include "mastermind/turn_text.hpp"

namespace perflab::cli {
namespace {

using mastermind::Correction;
using mastermind::Heuristic;
using mastermind::Outlook;
using mastermind::Turn;

std::string secrets_counted(std::uint64_t count) { return counted(count, "secret", "secrets"); }

// What a guess achieves, by the measure that has chosen the suggestion.
std::string merit_of(const Outlook& outlook, const Suggestion& suggestion) {
  if (outlook.average_guesses) {
    return fmt::format("finishes in {:.3f} guesses on average", *outlook.average_guesses);
  }

  switch (suggestion.heuristic.value_or(Heuristic::simple)) {
    case Heuristic::knuth:
      return "leaves at most " + secrets_counted(outlook.largest_part);
    case Heuristic::most_parts:
      return "splits the secrets into " + counted(outlook.parts, "group", "groups");
    case Heuristic::expected_size:
      return fmt::format("leaves {:.3f} secrets on average", outlook.expected_part);
    case Heuristic::entropy:
      return fmt::format("tells {:.4f} bits on average", outlook.bits);
    case Heuristic::simple:
      break;
  }
  return fmt::format("makes {} of at most {}", counted(outlook.parts, "group", "groups"),
                     secrets_counted(outlook.largest_part));
}

std::string source_of(const Suggestion& suggestion) {
  if (suggestion.heuristic) {
    return fmt::format("the {} heuristic's choice", suggestion.method());
  }
  return suggestion.is_saved ? "the saved strategy's choice" : "proved optimal";
}

std::string_view reason_for_outsider(const Suggestion& suggestion) {
  if (suggestion.is_saved) {
    return "The saved strategy plays it to split the secrets";
  }
  return suggestion.heuristic ? "It is still best, since it splits the secrets better"
                              : "It is still best, since the game then ends sooner";
}

// Whites are often over-counted when a colour repeats.
bool has_extra_whites(const Turn& turn, const Correction& correction, const Pegs& pegs) {
  const auto colors = static_cast<std::size_t>(std::popcount(turn.guess.colors()));
  return correction.reply.black == turn.reply.black && correction.reply.white < turn.reply.white &&
         colors < pegs.alphabet().spell(turn.guess).size();
}

std::string describe_correction(const Turn& turn, const Correction& correction, const Pegs& pegs) {
  const std::string left = correction.secrets == 1
                               ? "the secret is " + pegs.code(correction.example)
                               : secrets_counted(correction.secrets) + " are left";
  return fmt::format("  If reply {}, to {}, was {} and not {}, {}.\n", correction.turn + 1,
                     pegs.code(turn.guess), spell(correction.reply), spell(turn.reply), left);
}

}  // namespace

std::string describe_secrets(std::span<const mastermind::Code> secrets, std::size_t shown,
                             const Pegs& pegs) {
  std::string text = counted(secrets.size(), "secret is", "secrets are") + " left";
  shown = std::min(shown, secrets.size());
  if (shown == 0) {
    return text + ".\n";
  }

  // A coloured peg is three columns wide.
  const std::size_t per_line = 76 / ((3 * pegs.alphabet().spell(secrets.front()).size()) + 2);
  text += shown < secrets.size() ? fmt::format(". The first {}:", shown) : ":";
  for (std::size_t index = 0; index < shown; ++index) {
    text += (index % per_line == 0 ? "\n  " : "  ") + pegs.code(secrets[index]);
  }
  return text + "\n";
}

std::string describe_suggestion(const Suggestion& suggestion, const Pegs& pegs) {
  const Outlook& best = suggestion.advice.best;
  if (best.can_win && best.parts == 1) {
    return fmt::format("Guess {}. It is the secret.\n", pegs.code(best.guess));
  }

  return fmt::format("Guess {} ({}).\nIt {}.\n{}", pegs.code(best.guess), source_of(suggestion),
                     merit_of(best, suggestion), defend_guess(suggestion, pegs));
}

std::string defend_guess(const Suggestion& suggestion, const Pegs& pegs) {
  const mastermind::Advice& advice = suggestion.advice;
  if (!advice.possible_secret) {
    return "";
  }

  return fmt::format("{} cannot be the secret.\n{}:\n  {} {};\n  {}, {}, {}.\n",
                     pegs.code(advice.best.guess), reason_for_outsider(suggestion),
                     pegs.code(advice.best.guess), merit_of(advice.best, suggestion),
                     pegs.code(advice.possible_secret->guess),
                     suggestion.is_saved ? "a possible secret" : "the best possible secret",
                     merit_of(*advice.possible_secret, suggestion));
}

std::string describe_board(const std::vector<Turn>& history, int peg_count, const Pegs& pegs) {
  std::string text;
  for (std::size_t turn = 0; turn < history.size(); ++turn) {
    text += fmt::format("  {:2}  {}  {}\n", turn + 1, pegs.code(history[turn].guess),
                        pegs.reply(history[turn].reply, peg_count));
  }
  return text;
}

std::string describe_contradiction(const std::vector<Turn>& history,
                                   const std::vector<Correction>& corrections, const Pegs& pegs) {
  constexpr std::size_t most_shown = 8;

  std::string text = "No secret gives all of these replies.\n";
  if (corrections.empty()) {
    return text + "No single change of a reply explains it, so check the guesses and rules too.\n";
  }

  text += "One changed reply would explain it, likeliest first:\n";
  for (const Correction& correction :
       std::span(corrections).first(std::min(most_shown, corrections.size()))) {
    text += describe_correction(history[correction.turn], correction, pegs);
  }
  if (corrections.size() > most_shown) {
    text += fmt::format("  There are {} more.\n", corrections.size() - most_shown);
  }

  if (has_extra_whites(history[corrections.front().turn], corrections.front(), pegs)) {
    text += "When a guess repeats a colour, each peg of the secret still counts only once.\n";
  }
  return text;
}

}  // namespace perflab::cli
