// The heuristics' entry points, for one configuration.
#pragma once

#include <memory>
#include <type_traits>
#include <vector>

#include "mastermind/heuristic/multiset_scan.hpp"
#include "mastermind/heuristic/row_scan.hpp"
#include "mastermind/history.hpp"

namespace perflab::mastermind {

// Takes a guess that is plainly the best, and otherwise scans them all.
template <Configuration Slots, class Scan>
class ScanningChooser final : public Chooser {
 public:
  ScanningChooser(const HeuristicProblem& problem, typename Scan::Shared& game,
                  const Threads& threads)
      : problem_(problem), scan_(game, threads) {}

  Code choose(std::span<const Code> secrets, const Symmetry& symmetry,
              const OnProgress& on_progress) override {
    // Either of two secrets separates them, and the lower wins the tie.
    const std::size_t plain_size = Slots::last_two_secrets ? 2 : 1;
    if (problem_.heuristic == Heuristic::simple || secrets.size() <= plain_size) {
      return secrets.front();
    }

    // Separating all is the best rank under every heuristic, and a secret wins the tie.
    const std::size_t replies = reply_count(problem_.rules.pegs);
    if (Slots::perfect_secret && secrets.size() <= replies) {
      if (const std::optional<Code> guess = separating_secret(secrets)) {
        return *guess;
      }
    }

    ++nodes_;
    return scan_.best_guess(secrets, symmetry, on_progress);
  }

  HeuristicCounters counters() const override {
    HeuristicCounters work = scan_.counters();
    work.nodes = nodes_;
    return work;
  }

 private:
  const HeuristicProblem& problem_;
  Scan scan_;
  std::uint64_t nodes_ = 0;
};

template <Configuration Slots, class Scan, auto Play>
auto play_by_scan(const HeuristicProblem& problem, const RunControl& control) {
  validate_for_heuristics(problem.rules);
  const std::vector<Code> secrets = starting_secrets(problem.rules, problem.history, problem.first);

  Monitor monitor(control);
  const Threads threads(Scan::takes_threads ? control.threads : 1);
  typename Scan::Shared game(problem, secrets.size());

  const auto new_chooser = [&] {
    return std::make_unique<ScanningChooser<Slots, Scan>>(problem, game, threads);
  };
  return Play(problem, {secrets, threads, monitor, Slots::symmetry, new_chooser});
}

// Sets the problem up, and hands it to `Play`: choose_once or play_every_game.
template <Configuration Slots, auto Play>
auto play_heuristic(const HeuristicProblem& problem, const RunControl& control) {
  return Slots::guess_scan == GuessScan::multisets
             ? play_by_scan<Slots, MultisetScan<Slots>, Play>(problem, control)
             : play_by_scan<Slots, RowScan<Slots>, Play>(problem, control);
}

}  // namespace perflab::mastermind
