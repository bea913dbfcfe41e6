#include "mastermind/assistant/mistakes.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

namespace perflab::mastermind {
namespace {

// Adding or removing a peg is one slip, and so is a peg of the wrong kind, or swapping the counts.
int slips_between(Reply given, Reply right) {
  if (given.black == right.white && given.white == right.black) {
    return 1;
  }

  const int black = right.black - given.black;
  const int white = right.white - given.white;
  return std::max({std::abs(black), std::abs(white), std::abs(black + white)});
}

}  // namespace

std::vector<Correction> corrections_for(const Rules& rules, const std::vector<Turn>& history) {
  std::vector<GuessScorer> scorers;
  scorers.reserve(history.size());
  for (const Turn& turn : history) {
    scorers.emplace_back(turn.guess);
  }

  // 1. A secret that fits all turns but one calls for a correction of that one.
  std::map<std::pair<std::size_t, Score>, Correction> found;
  for (const Code secret : all_codes(rules)) {
    std::pair<std::size_t, Score> misfit;
    int misfits = 0;
    for (std::size_t turn = 0; turn < history.size() && misfits < 2; ++turn) {
      const Score score = scorers[turn].score(secret);
      if (score != score_of(history[turn].reply)) {
        misfit = {turn, score};
        ++misfits;
      }
    }

    if (misfits == 1) {
      const auto [turn, score] = misfit;
      const Correction fresh{.turn = turn, .reply = reply_of(score), .example = secret};
      Correction& correction = found.try_emplace(misfit, fresh).first->second;
      ++correction.secrets;
    }
  }

  // 2. Order them.
  std::vector<Correction> corrections;
  corrections.reserve(found.size());
  for (const auto& entry : found) {
    corrections.push_back(entry.second);
  }

  std::ranges::stable_sort(corrections, {}, [&history](const Correction& correction) {
    const int slips = slips_between(history[correction.turn].reply, correction.reply);
    return std::pair(slips, -static_cast<std::int64_t>(correction.secrets));
  });
  return corrections;
}

}  // namespace perflab::mastermind
