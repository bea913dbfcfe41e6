// The exact search: branch and bound over the guesses for a set of secrets.
//
//   cost(S) = |S| + the least, over all guesses, of the sum of cost(part) over the guess's parts
//
// The winning part costs nothing. A search is given a `limit`: it finds the exact cost if that
// is below the limit, and otherwise only proves that it is not. A GuessRanking ranks the guesses of
// a set, a Node hands them out and keeps the best, and a GuessEvaluation works out one of them.
#pragma once

#include <cassert>
#include <deque>
#include <optional>
#include <vector>

#include "mastermind/exact/search/guess_evaluation.hpp"

namespace perflab::mastermind {

template <Configuration Slots>
class Search {
 public:
  Search(Game<Slots>& game, Run& run) : game_(game), run_(run) {
    for (int thread = 0; thread < run.threads.count(); ++thread) {
      workers_.emplace_back(game, run);
    }
  }

  // The first of the best guesses, in an order that depends on the position alone. Its cost is
  // `impossible` if the guesses left are too few, and may be any bound from `limit` on.
  Choice best_guess(const Position<Slots>& position, Cost limit = impossible) {
    if (const auto choice = worker().estimator().endgame(position.secrets, position.guesses_left)) {
      return *choice;
    }

    const Estimate known = estimate(position);
    if (known.cost >= impossible) {
      return {};
    }

    const bool total_is_known = known.exact && run_.task.objective == Objective::total &&
                                !Node<Slots>::is_restricted(position, run_);
    return search(position, known.cost, total_is_known ? known.cost + 1 : limit);
  }

  // The cost if it is below `limit`, and otherwise a lower bound that is not.
  Cost bound(const Position<Slots>& position, Cost limit) {
    return search(position, 0, limit).cost;
  }

  // The guesses that a search would try if none of them ruled out another.
  std::vector<Code> guesses(const Position<Slots>& position) {
    const Lease lease(worker());
    SetScores<Slots>& scores = lease.frame().scores;
    Node<Slots> node(worker(), lease.frame(), position, 0, impossible);

    std::vector<Code> guesses;
    while (const std::optional<CandidateGuess> candidate = node.next(scores)) {
      guesses.push_back(game_.guesses[scores.guess_in(candidate->column)]);
    }
    return guesses;
  }

  Counters counters() const {
    Counters sum{.scores = game_.scorer.scores()};
    for (const Worker<Slots>& each : workers_) {
      sum += each.counters();
    }
    return sum;
  }

 private:
  using Lease = typename Worker<Slots>::Lease;

  Worker<Slots>& worker() { return workers_[run_.threads.index()]; }

  Estimate estimate(const Position<Slots>& position) {
    Estimator<Slots>& estimator = worker().estimator();
    const std::optional<Estimate> known =
        Slots::memo ? worker().recall(worker().key_of(position)) : std::nullopt;
    return known ? *known : estimator.by_one_step(position.secrets, position.guesses_left);
  }

  // The cost is known to be at least `lower_bound`.
  Choice search(const Position<Slots>& position, Cost lower_bound, Cost limit) {
    assert(!position.secrets.empty() && limit <= 2 * impossible);
    Worker<Slots>& owner = worker();
    owner.count_node(position.size());

    // 1. Score the set, and line up the guesses.
    const Lease lease(owner);
    Node<Slots> node(owner, lease.frame(), position, lower_bound, limit);
    lease.frame().has_shortlist = false;

    // 2. Try them. The first is mostly the best, so other threads wait for its cost.
    if (is_worth_sharing(position) && try_next(node, lease.frame())) {
      run_.threads.for_each(run_.threads.count(), [&](std::size_t lane) {
        if (lane == 0) {
          share_the_rest(node, lease.frame());
        } else {
          join(node);
        }
      });
    } else {
      try_the_rest(node, lease.frame());
    }

    // 3. Remember the cost, or the lower bound.
    const Choice best = node.result();
    assert(best.cost >= std::min(lower_bound, limit));
    if (Slots::memo && !Node<Slots>::is_restricted(position, run_)) {
      const Estimate result{.cost = best.cost, .exact = best.cost < limit};
      owner.remember(owner.key_of(position), position.size(), result);
    }
    return best;
  }

  // The root has few guesses, and each sets the limit for the next. Far below it, every thread
  // is busy already.
  bool is_worth_sharing(const Position<Slots>& position) const {
    constexpr int smallest_shared_set = 64;
    constexpr std::size_t last_shared_level = 3;

    return run_.threads.count() > 1 && run_.task.takes_threads && position.level >= 1 &&
           position.level <= last_shared_level && position.size() >= smallest_shared_set;
  }

  // A shortlist pays for itself only over several guesses, and symmetry leaves a whole game few.
  bool is_worth_a_shortlist(const Node<Slots>& node, const CandidateGuess& candidate) const {
    constexpr int turns_without_shortlist = 4;
    return candidate.turn >= turns_without_shortlist && node.ranking().offers_shortlist() &&
           node.position().secrets.size() < game_.codes.size();
  }

  // Helps with a node that another thread has opened.
  void join(Node<Slots>& node) {
    if (node.is_over()) {
      return;
    }

    const Lease lease(worker());
    lease.frame().scores.load(node.position().secrets);
    lease.frame().has_shortlist = false;
    share_the_rest(node, lease.frame());
  }

  void try_the_rest(Node<Slots>& node, Frame<Slots>& frame) {
    while (try_next(node, frame)) {
    }
  }

  void share_the_rest(Node<Slots>& node, Frame<Slots>& frame) {
    while (!node.is_over()) {
      for (CandidateGuess& candidate : node.next_alike(frame.scores)) {
        node.tighten(candidate);
        try_guess(node, frame, candidate);
      }
    }
  }

  bool try_next(Node<Slots>& node, Frame<Slots>& frame) {
    std::optional<CandidateGuess> candidate = node.next(frame.scores);
    if (candidate) {
      try_guess(node, frame, *candidate);
    }
    return candidate.has_value();
  }

  void try_guess(Node<Slots>& node, Frame<Slots>& frame, CandidateGuess& candidate) {
    if (!frame.has_shortlist && is_worth_a_shortlist(node, candidate)) {
      frame.shortlist.open(game_.rules, node.ranking().guesses_by_parts(),
                           worker().estimator().indexes_of(node.position().secrets),
                           frame.shortlist_bytes);
      frame.has_shortlist = true;
    }

    const auto search_part = [this](const Position<Slots>& part, Cost lower_bound, Cost limit) {
      return search(part, lower_bound, limit).cost;
    };
    const Cost cost = GuessEvaluation<Slots>(worker(), frame, node, candidate).run(search_part);
    node.record(candidate, cost);

    if (node.position().level == 0 && cost < candidate.limit) {
      run_.note_lead(game_.guesses[frame.scores.guess_in(candidate.column)], cost);
    }
  }

  Game<Slots>& game_;
  Run& run_;
  std::deque<Worker<Slots>> workers_;  // One for each thread.
};

}  // namespace perflab::mastermind
