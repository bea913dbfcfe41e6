#include "mastermind/assistant/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <exception>

#include "common/error.hpp"
#include "mastermind/engine.hpp"
#include "mastermind/partition.hpp"
#include "mastermind/turn_text.hpp"

namespace perflab::mastermind {
namespace {

Outlook outlook_of(Code guess, std::span<const Code> secrets) {
  Outlook outlook{.guess = guess, .can_win = std::ranges::binary_search(secrets, guess)};

  for (const std::uint32_t size : part_sizes(secrets, guess)) {
    if (size != 0) {
      const double chance = size / static_cast<double>(secrets.size());
      ++outlook.parts;
      outlook.largest_part = std::max(outlook.largest_part, size);
      outlook.expected_part += chance * size;
      outlook.bits += chance * std::log2(1 / chance);
    }
  }
  return outlook;
}

Code heuristic_guess(const Question& question, const Rules& rules, const RunControl& control) {
  const Heuristic heuristic = question.heuristic.value_or(Heuristic::entropy);
  return shipped_engine().heuristic_guess(
      {.rules = rules, .heuristic = heuristic, .history = question.history}, control);
}

Code best_possible_secret(const Question& question, const RunControl& control) {
  Rules secrets_only = question.rules;
  secrets_only.consistent = true;
  return heuristic_guess(question, secrets_only, control);
}

Outlook optimal_outlook(const Question& question, bool must_be_able_to_win,
                        std::span<const Code> secrets, RunControl control) {
  // A checkpoint holds one search, and advice may take two.
  control.checkpoint.reset();

  const Problem problem{
      .rules = question.rules, .history = question.history, .first_can_win = must_be_able_to_win};
  const Finding finding = shipped_engine().search(problem, {}, control);
  if (!finding.strategy || finding.stopped) {
    throw Stopped();
  }

  Outlook outlook = outlook_of(finding.strategy->root.guess, secrets);
  outlook.average_guesses = finding.value / static_cast<double>(secrets.size());
  return outlook;
}

Advice advise_optimally(const Question& question, std::span<const Code> secrets,
                        const RunControl& control) {
  const Outlook best = optimal_outlook(question, false, secrets, control);
  if (best.can_win) {
    return {.best = best};
  }

  // A guess that can win is easier to trust, so it takes a tie.
  const Outlook rival = optimal_outlook(question, true, secrets, control);
  if (rival.average_guesses <= best.average_guesses) {
    return {.best = rival};
  }
  return {.best = best, .possible_secret = rival};
}

Advice advice_to_play(Code guess, const Question& question, std::span<const Code> secrets,
                      const RunControl& control) {
  Advice advice{.best = outlook_of(guess, secrets)};
  if (!advice.best.can_win) {
    advice.possible_secret = outlook_of(best_possible_secret(question, control), secrets);
  }
  return advice;
}

}  // namespace

std::optional<Advice> advise_if_quick(const Question& question, std::span<const Code> secrets) {
  // The search scores all pairs of codes, and then counts each reply of each guess at each node.
  constexpr std::uint64_t most_codes = 10'000;
  constexpr std::uint64_t most_pairs = 8'000'000;
  constexpr std::uint64_t most_work = 400'000'000;

  const std::uint64_t codes = code_count(question.rules);
  if (codes > most_codes || codes * secrets.size() > most_pairs) {
    return std::nullopt;
  }

  const std::uint64_t most_nodes = most_work / (codes * reply_count(question.rules.pegs));
  const auto give_up_if_long = [most_nodes](const Progress& progress) {
    if (progress.nodes > most_nodes) {
      throw Stopped();
    }
  };
  const RunControl control{.threads = 1, .on_progress = give_up_if_long};

  try {
    return advise_optimally(question, secrets, control);
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

Advice advise(const Question& question, std::span<const Code> secrets, const RunControl& control) {
  if (!question.heuristic) {
    return advise_optimally(question, secrets, control);
  }
  return advice_to_play(heuristic_guess(question, question.rules, control), question, secrets,
                        control);
}

Advice follow(const Strategy& strategy, const Alphabet& alphabet, const std::vector<Turn>& history,
              std::span<const Code> secrets) {
  const StrategyNode* node = &strategy.root;

  for (std::size_t turn = 0; turn < history.size(); ++turn) {
    if (history[turn].guess != node->guess) {
      throw InputError(fmt::format(
          "guess {} is {}, but the saved strategy plays {} there; go on without the strategy",
          turn + 1, alphabet.spell(history[turn].guess), alphabet.spell(node->guess)));
    }

    node = node->after(history[turn].reply);
    if (node == nullptr) {
      throw InputError(fmt::format("the saved strategy has no guess after {}; verify it",
                                   spell(std::span(history).first(turn + 1), alphabet)));
    }
  }
  return advice_to_play(node->guess, {.rules = strategy.rules, .history = history}, secrets, {});
}

}  // namespace perflab::mastermind
