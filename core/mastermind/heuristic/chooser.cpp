#include "mastermind/heuristic/chooser.hpp"

#include <algorithm>

#include "mastermind/heuristic/low_codes.hpp"

namespace perflab::mastermind {

Symmetry symmetry_at_start(const HeuristicProblem& problem, const HeuristicPlayer& player) {
  Symmetry symmetry(problem.rules, player.symmetry);
  for (const Turn& turn : problem.history) {
    symmetry = symmetry.after(turn.guess);
  }
  return symmetry;
}

Code choose_once(const HeuristicProblem& problem, const HeuristicPlayer& player) {
  const Symmetry symmetry = symmetry_at_start(problem, player);

  const auto report = [&player](double share) {
    player.monitor.report({.what = "the guesses", .share = share});
    player.monitor.check();
  };

  Code guess;
  player.threads.run(
      [&] { guess = player.new_chooser()->choose(player.secrets, symmetry, report); });
  return guess;
}

std::optional<Code> separating_secret(std::span<const Code> secrets) {
  const auto found =
      std::ranges::find_if(secrets, [secrets](Code guess) { return separates(guess, secrets); });
  return found == secrets.end() ? std::nullopt : std::optional(*found);
}

}  // namespace perflab::mastermind
