// The plain way to find a heuristic's guess: a row of scores for each guess, and its histogram.
#pragma once

#include <algorithm>
#include <concepts>
#include <optional>
#include <vector>

#include "mastermind/exact/search/game.hpp"
#include "mastermind/heuristic/chooser.hpp"
#include "mastermind/heuristic/part_cost.hpp"
#include "mastermind/partition.hpp"

namespace perflab::mastermind {

template <Configuration Slots>
class RowScan {
 public:
  // A cache is not shared between threads.
  static constexpr bool takes_threads = false;

  struct Shared {
    Shared(const HeuristicProblem& problem, std::size_t secrets)
        : rules(problem.rules), cost(problem.heuristic, secrets), codes(all_codes(rules)) {
      constexpr bool keeps_rows = !std::same_as<typename Slots::ScoreCache, NoScoreCache>;
      if (Slots::guess_scan == GuessScan::cached_rows && keeps_rows &&
          codes.size() <= max_exact_codes) {
        cached.emplace(rules);
      }
    }

    Rules rules;
    PartCost cost;
    std::vector<Code> codes;
    std::optional<Game<Slots>> cached;
  };

  RowScan(Shared& game, const Threads& /*threads*/) : game_(game) {}

  Code best_guess(std::span<const Code> secrets, const Symmetry& symmetry,
                  const Chooser::OnProgress& /*on_progress*/) {
    const ColorSet present = load(secrets);
    const Score win = winning_score(game_.rules.pegs);

    RankedGuess best;
    for (const Code guess : game_.rules.consistent ? secrets : std::span(game_.codes)) {
      if (Slots::symmetry != SymmetryUse::off && !symmetry.is_representative(guess, present)) {
        continue;
      }

      const PartSizes sizes = game_.cached ? look_up(*game_.cached, guess) : score_afresh(guess);
      const GuessRank rank = game_.cost.rank(std::span(sizes).first(win));
      best = std::min(best, {rank, sizes[win] == 0, guess});
      counters_.scores += secrets.size();
    }
    return best.guess;
  }

  HeuristicCounters counters() const { return counters_; }

 private:
  // Returns the colours that the secrets use.
  ColorSet load(std::span<const Code> secrets) {
    ColorSet present = 0;
    indexes_.clear();
    for (const Code secret : secrets) {
      present |= secret.colors();
      if (game_.cached) {
        indexes_.push_back(index_of(secret));
      }
    }

    lists_.clear();
    for (auto rest = secrets; !rest.empty() && !game_.cached;) {
      const std::size_t count = std::min<std::size_t>(rest.size(), max_exact_codes);
      lists_.emplace_back(game_.rules, rest.first(count), Slots::alignment);
      rest = rest.subspan(count);
    }
    return present;
  }

  CodeIndex index_of(Code code) const {
    const auto place = std::ranges::lower_bound(game_.codes, code);
    return static_cast<CodeIndex>(place - game_.codes.begin());
  }

  PartSizes look_up(Game<Slots>& cached, Code guess) {
    const CodeIndex index = index_of(guess);
    const Score* const row = cached.row(index, spare_);

    PartSizes sizes{};
    for (const CodeIndex secret : indexes_) {
      ++sizes[row[secret]];
    }
    return sizes;
  }

  PartSizes score_afresh(Code guess) {
    const Codeword codeword(guess, 0);

    PartSizes sizes{};
    for (const CodeList& secrets : lists_) {
      spare_.restart(1, secrets.size());
      const std::span<Score> row(spare_.next(), secrets.size());

      Slots::scoring(codeword, secrets, row);
      for (const Score score : row) {
        ++sizes[score];
      }
    }
    return sizes;
  }

  Shared& game_;
  std::vector<CodeIndex> indexes_;
  std::vector<CodeList> lists_;
  SpareRows spare_{Slots::alignment};
  HeuristicCounters counters_;
};

}  // namespace perflab::mastermind
