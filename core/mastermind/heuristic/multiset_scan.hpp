// The fast way to find a heuristic's guess: bound each multiset of colours by its classes, and
// rank the arrangements of only those that can still win.
#pragma once

#include <algorithm>
#include <mutex>

#include "mastermind/configuration.hpp"
#include "mastermind/heuristic/chooser.hpp"
#include "mastermind/heuristic/multiset_queue.hpp"
#include "mastermind/heuristic/multiset_ranker.hpp"
#include "mastermind/heuristic/multiset_sieve.hpp"

namespace perflab::mastermind {

template <Configuration Slots>
class MultisetScan {
 public:
  static constexpr bool takes_threads = true;

  struct Shared : MultisetGame {
    Shared(const HeuristicProblem& problem, std::size_t secrets)
        : MultisetGame(problem, secrets, Slots::sliced_blacks) {}
  };

  MultisetScan(const MultisetGame& game, const Threads& threads)
      : game_(game), threads_(threads), sieve_(game), queue_(game), ranker_(game) {}

  Code best_guess(std::span<const Code> secrets, const Symmetry& symmetry,
                  const Chooser::OnProgress& on_progress) {
    prepare(secrets, symmetry);
    const ColorFilter filter =
        has_symmetry() ? symmetry.color_filter(task_.table.colors()) : ColorFilter{};

    RankedGuess best;
    if (Slots::multiset_bounds && Slots::sieve && secrets.size() <= MultisetSieve::max_secrets) {
      sieve_.bound(secrets);
      scan(sieve_.take_best(), on_progress, best);
      scan(sieve_.below(best, filter), on_progress, best);
    } else {
      scan(queue_.allowed_by(filter), on_progress, best);
    }
    return best.guess;
  }

  HeuristicCounters counters() const {
    HeuristicCounters all = helpers_work_;
    all += ranker_.counters();
    return all;
  }

 private:
  // Testing one guess for symmetry costs about as much as ranking it on this many secrets.
  static constexpr std::size_t secrets_worth_symmetry = 1500;

  static bool has_symmetry() { return Slots::symmetry != SymmetryUse::off; }

  void prepare(std::span<const Code> secrets, const Symmetry& symmetry) {
    task_.secrets = secrets;
    task_.table.load(secrets, game_.rules.pegs, game_.rules.colors);
    task_.leaves_early = Slots::leave_early;

    const bool tests_each_guess =
        has_symmetry() && secrets.size() >= secrets_worth_symmetry && symmetry.moves_guesses();
    task_.symmetry = tests_each_guess ? &symmetry : nullptr;

    task_.tangent = nullptr;
    if (Slots::tangents && secrets.size() <= TangentBound::max_secrets) {
      tangent_.fit(game_.cost, static_cast<std::uint32_t>(secrets.size()));
      task_.tangent = &tangent_;
    }
  }

  void scan(MultisetList multisets, const Chooser::OnProgress& on_progress, RankedGuess& best) {
    queue_.fill(task_.table, multisets, threads_);

    // The most promising multiset sets a mark that most of the others cannot reach.
    if (Slots::best_bound_first && queue_.size() > 0) {
      try_multiset(queue_.take_best(), ranker_, best);
      if (Slots::multiset_bounds) {
        queue_.keep_below(best);
      }
      queue_.sort_roughly();
    }

    if (task_.secrets.size() >= secrets_worth_threads) {
      share_multisets(on_progress, best);
      return;
    }
    for (std::size_t place = 0; place < queue_.size(); ++place) {
      try_multiset(queue_[place], ranker_, best);
    }
  }

  void try_multiset(const MultisetQueue::Entry& entry, MultisetRanker& ranker,
                    RankedGuess& best) const {
    if (!Slots::multiset_bounds || entry.bound < best) {
      ranker.improve(task_, entry.multiset, entry.sizes, best);
    }
  }

  // Threads take the multisets in turn. The lowest guess wins, whichever thread finds it.
  void share_multisets(const Chooser::OnProgress& on_progress, RankedGuess& best) {
    std::mutex mutex;
    std::size_t taken = 0;

    threads_.for_each(threads_.count(), [&](std::size_t /*thread*/) {
      MultisetRanker ranker(game_);
      std::unique_lock lock(mutex);

      while (taken < queue_.size()) {
        on_progress(static_cast<double>(taken) / static_cast<double>(queue_.size()));
        const MultisetQueue::Entry entry = queue_[taken++];
        RankedGuess found = best;

        lock.unlock();
        try_multiset(entry, ranker, found);
        lock.lock();
        best = std::min(best, found);
      }
      helpers_work_ += ranker.counters();
    });
  }

  const MultisetGame& game_;
  const Threads& threads_;
  RankingTask task_;
  TangentBound tangent_;
  MultisetSieve sieve_;
  MultisetQueue queue_;
  MultisetRanker ranker_;
  HeuristicCounters helpers_work_;
};

}  // namespace perflab::mastermind
