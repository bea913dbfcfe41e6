// The fast way to find a heuristic's guess: bound each multiset of colours by its classes, and
// rank the arrangements of only those that can still win.
#pragma once

#include <algorithm>
#include <mutex>

#include "mastermind/configuration.hpp"
#include "mastermind/heuristic/chooser.hpp"
#include "mastermind/heuristic/largest_part_scan.hpp"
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
        : MultisetGame(problem, secrets,
                       {.slices = Slots::sliced_blacks,
                        .low_codes = Slots::perfect_secret && Slots::low_codes,
                        .census = Slots::census}) {}
  };

  MultisetScan(const MultisetGame& game, const Threads& threads)
      : game_(game),
        threads_(threads),
        sieve_(game),
        queue_(game),
        ranker_(game),
        largest_part_scan_(game) {}

  Code best_guess(std::span<const Code> secrets, const Symmetry& symmetry,
                  const Chooser::OnProgress& on_progress) {
    // With `perfect_secret`, no secret separates the others, or there would be no scan.
    if (game_.low_codes) {
      if (const auto guess = game_.low_codes->first_to_separate(secrets, other_work_.scores)) {
        return *guess;
      }
    }

    prepare(secrets, symmetry);
    const ColorFilter filter =
        has_symmetry() ? symmetry.color_filter(task_.table.colors()) : ColorFilter{};

    const bool is_sieved = fill_sieve(secrets);
    if (Slots::byte_ranks && is_sieved && LargestPartScan::serves(game_, secrets.size())) {
      return largest_part_scan_.best_guess(task_.table, sieve_, filter, other_work_);
    }

    RankedGuess best;
    if (is_sieved) {
      scan(sieve_.take_best(), on_progress, best);
      scan(sieve_.below(best, filter), on_progress, best);
    } else {
      scan(queue_.allowed_by(filter), on_progress, best);
    }
    return best.guess;
  }

  HeuristicCounters counters() const {
    HeuristicCounters all = other_work_;
    all += ranker_.counters();
    return all;
  }

 private:
  // Testing one guess for symmetry costs about as much as ranking it on this many secrets.
  static constexpr std::size_t secrets_worth_symmetry = 1500;

  // With fewer, sorting the secrets into groups takes longer than it saves.
  static constexpr std::size_t secrets_worth_groups = 20;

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

    const bool takes_census = game_.mean_bound && game_.is_worth_a_census(secrets.size());
    if (takes_census || sieves_groups(secrets.size())) {
      groups_.load(secrets, game_.rules.pegs, game_.rules.colors, takes_census);
    }
    task_.groups = takes_census ? &groups_ : nullptr;
    if (takes_census) {
      task_.samples.load(groups_.samples(), game_.rules.pegs, game_.rules.colors);
    }
  }

  bool sieves_groups(std::size_t secrets) const {
    return Slots::multiset_bounds && Slots::group_sieve && game_.cost.takes_largest() &&
           secrets >= secrets_worth_groups && secrets <= MultisetSieve::max_grouped_secrets;
  }

  bool fill_sieve(std::span<const Code> secrets) {
    if (sieves_groups(secrets.size())) {
      sieve_.bound_largest_parts(groups_, secrets.size());
      return true;
    }
    if (Slots::multiset_bounds && Slots::sieve && secrets.size() <= MultisetSieve::max_secrets) {
      sieve_.bound(secrets);
      return true;
    }
    return false;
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
      ranker.improve(task_, entry.multiset, entry.sizes,
                     Slots::multiset_bounds ? entry.bound.rank : 0, best);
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
      other_work_ += ranker.counters();
    });
  }

  const MultisetGame& game_;
  const Threads& threads_;
  RankingTask task_;
  TangentBound tangent_;
  SecretGroups groups_;
  MultisetSieve sieve_;
  MultisetQueue queue_;
  MultisetRanker ranker_;
  LargestPartScan largest_part_scan_;
  HeuristicCounters other_work_;
};

}  // namespace perflab::mastermind
