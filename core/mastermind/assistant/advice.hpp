// The next guess for a game in progress, and the reason for it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/run_control.hpp"
#include "mastermind/alphabet.hpp"
#include "mastermind/exact/problem.hpp"
#include "mastermind/heuristic/problem.hpp"

namespace perflab::mastermind {

// What a guess makes of the secrets that are left.
struct Outlook {
  Code guess;
  bool can_win = false;
  int parts = 0;
  std::uint32_t largest_part = 0;
  double expected_part = 0;  // The secrets that it leaves, on average.
  double bits = 0;           // What its reply tells, on average.

  // The guesses still needed under optimal play, this one included, if that was searched.
  std::optional<double> average_guesses{};
};

struct Advice {
  Outlook best;

  // If the best guess cannot be the secret: the best one that can, by the same measure. For a saved
  // strategy, that is the one whose reply tells most.
  std::optional<Outlook> possible_secret{};
};

struct Question {
  Rules rules{};
  std::vector<Turn> history{};
  std::optional<Heuristic> heuristic{};  // None asks for the optimal guess.
};

// `secrets` are those that the history leaves, and there must be some. Throws InputError if the
// game is too large, and Stopped if the control ends the work.
Advice advise(const Question& question, std::span<const Code> secrets,
              const RunControl& control = {});

// The optimal guess, if about a second's work finds it. The limit is on counted work and not on
// time, so every machine gives the same advice.
std::optional<Advice> advise_if_quick(const Question& question, std::span<const Code> secrets);

// The guess that a saved strategy makes. Throws InputError if the history has left the strategy.
Advice follow(const Strategy& strategy, const Alphabet& alphabet, const std::vector<Turn>& history,
              std::span<const Code> secrets);

}  // namespace perflab::mastermind
