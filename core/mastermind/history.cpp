#include "mastermind/history.hpp"

#include <algorithm>

#include "common/error.hpp"

namespace perflab::mastermind {

bool fits(Code secret, const std::vector<Turn>& history) {
  return std::ranges::all_of(
      history, [secret](const Turn& turn) { return score(secret, turn.guess) == turn.reply; });
}

std::vector<Code> possible_secrets(const Rules& rules, const std::vector<Turn>& history) {
  std::vector<Code> secrets = all_codes(rules);

  for (const Turn& turn : history) {
    if (!can_occur(turn.reply, rules.pegs)) {
      return {};
    }

    const GuessScorer scorer(turn.guess);
    const Score reply = score_of(turn.reply);
    std::erase_if(secrets, [&](Code secret) { return scorer.score(secret) != reply; });
  }
  secrets.shrink_to_fit();
  return secrets;
}

void validate_next_guess(const Rules& rules, const std::vector<Turn>& history, Code guess) {
  validate_code(rules, guess, "the first guess");
  if (rules.consistent && !fits(guess, history)) {
    throw InputError("the first guess is no longer a possible secret, as the rules require");
  }
}

std::vector<Code> starting_secrets(const Rules& rules, const std::vector<Turn>& history,
                                   std::optional<Code> first) {
  for (const Turn& turn : history) {
    validate_code(rules, turn.guess, "an earlier guess");
  }

  std::vector<Code> secrets = possible_secrets(rules, history);
  if (secrets.empty()) {
    throw InputError("no secret gives all of the replies so far; check them");
  }

  if (first) {
    validate_next_guess(rules, history, *first);
  }
  return secrets;
}

}  // namespace perflab::mastermind
