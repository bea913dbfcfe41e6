#pragma once

#include <algorithm>
#include <cassert>
#include <mutex>
#include <optional>
#include <vector>

#include "mastermind/exact/search/guess_ranking.hpp"

namespace perflab::mastermind {

// A guess to try, and the cost that it has to stay below.
struct CandidateGuess {
  std::size_t column = 0;
  int turn = 0;
  Cost limit = impossible;
  ProgressSpan progress;
};

// The guesses of one position, in order, and the best of them so far. Threads may share a node.
template <Configuration Slots>
class Node {
 public:
  // The cost is known to be at least `lower_bound`, and is of no interest from `limit` on.
  Node(Worker<Slots>& worker, Frame<Slots>& frame, const Position<Slots>& position,
       Cost lower_bound, Cost limit)
      : game_(worker.game()),
        run_(worker.run()),
        frame_(frame),
        position_(position),
        ranking_(worker, frame, position),
        present_(has_symmetry() ? colors_present() : 0),
        lower_bound_(lower_bound),
        limit_(limit),
        best_{.cost = limit} {
    if (Slots::merge_guesses) {
      frame.seen.clear();
    }

    if (is_forced()) {
      frame.candidates.start_unranked(frame.scores.columns());
    } else {
      ranking_.line_up_guesses(excess_limit(), color_filter());
    }
  }

  const Position<Slots>& position() const { return position_; }
  const GuessRanking<Slots>& ranking() const { return ranking_; }

  // Whether some guesses are not allowed here. The cost is then not the set's own.
  static bool is_restricted(const Position<Slots>& position, const Run& run) {
    return position.level == 0 &&
           (run.task.first || !run.task.among.empty() || run.problem.first_can_win);
  }

  // The next guess that can still beat the best, and that no earlier one stands for. `scores` are
  // the calling thread's.
  std::optional<CandidateGuess> next(SetScores<Slots>& scores) {
    const std::scoped_lock lock(mutex_);
    return hand_out(scores);
  }

  // For threads: the next guess with a few that rank just like it. Those are often its mirror
  // images under a symmetry of the set alone, which the memo answers only once the first is done.
  std::vector<CandidateGuess> next_alike(SetScores<Slots>& scores) {
    constexpr std::size_t most_at_once = 24;
    const std::scoped_lock lock(mutex_);

    std::vector<CandidateGuess> batch;
    while (const std::optional<CandidateGuess> candidate = hand_out(scores)) {
      batch.push_back(*candidate);
      if (batch.size() == most_at_once || !frame_.candidates.is_next_alike()) {
        break;
      }
    }
    return batch;
  }

  // Lowers the limit of a guess to what another thread has achieved since it was handed out.
  void tighten(CandidateGuess& candidate) {
    const std::scoped_lock lock(mutex_);
    const Cost to_beat = best_.cost + (candidate.turn < best_turn_ ? 1 : 0);
    candidate.limit = std::min(candidate.limit, to_beat);
  }

  // Whether the last guess has been handed out.
  bool is_over() {
    const std::scoped_lock lock(mutex_);
    return is_over_;
  }

  // Takes a guess's cost, or a lower bound that is not below its limit. A tie goes to the earlier
  // turn, whichever thread is done first.
  void record(const CandidateGuess& candidate, Cost cost) {
    const std::scoped_lock lock(mutex_);
    assert(candidate.turn < turns_);
    least_ = std::min(least_, cost);

    const bool is_better = cost < best_.cost || (cost == best_.cost && candidate.turn < best_turn_);
    if (cost < candidate.limit && is_better) {
      best_ = {.cost = cost, .guess = frame_.scores.guess_in(candidate.column)};
      best_turn_ = candidate.turn;
    }
  }

  // The best guess or, if none is below the limit, a lower bound that is not either.
  //
  // With `fail_soft`, that is the least of the guesses' own bounds, which may be above the limit.
  Choice result() const {
    if (!Slots::fail_soft || best_.cost < limit_ || limit_ >= impossible) {
      return best_;
    }

    const int dropped = frame_.candidates.least_dropped();
    const Cost least_dropped = dropped == Candidates::any_excess ? impossible : cost_of(dropped);
    return {.cost = std::max(limit_, std::min({least_, least_dropped, impossible}))};
  }

 private:
  using Codewords = typename Slots::Codewords;

  static bool has_bounds() { return Slots::bounds != Bounds::off; }
  static bool has_symmetry() { return Slots::symmetry != SymmetryUse::off; }

  std::optional<CandidateGuess> hand_out(SetScores<Slots>& scores) {
    // Nothing beats a proved lower bound.
    const bool is_settled = (Slots::early_out || has_bounds()) && best_.cost <= lower_bound_;
    is_over_ = is_over_ || is_settled || (run_.task.is_narrow() && turns_ == run_.task.width);

    while (!is_over_) {
      drop_mirror_images();
      const std::optional<std::size_t> column = frame_.candidates.next(excess_limit());
      if (column && !is_redundant(scores, *column)) {
        return CandidateGuess{*column, turns_++, best_.cost, progress_of_guess()};
      }
      is_over_ = !column;
    }
    return std::nullopt;
  }

  bool is_forced() const { return position_.level == 0 && run_.task.first; }

  Cost cost_of(int excess) const { return (2 * position_.size()) - 1 + excess; }

  // The excess at which a guess's size bound reaches the best cost. A narrow search takes the
  // same guesses under any limit, so that its result depends on the position alone.
  int excess_limit() const {
    if (!has_bounds() || run_.task.objective == Objective::depth || run_.task.is_narrow() ||
        is_forced()) {
      return Candidates::any_excess;
    }
    return std::min(best_.cost - cost_of(0), Candidates::any_excess);
  }

  // Guesses that are named for the root are tried even if they are mirror images.
  ColorFilter color_filter() const {
    const bool are_named = position_.level == 0 && !run_.task.among.empty();
    return has_symmetry() && !are_named ? position_.symmetry.color_filter(present_) : ColorFilter{};
  }

  // Such a guess has a lower one of equal cost, which is tried in its place.
  bool is_mirror_image(std::size_t column) const {
    const Code guess = game_.guesses[frame_.scores.guess_in(column)];
    return has_symmetry() && !position_.symmetry.is_representative(guess, present_);
  }

  // A narrow search never gets to most of them, and the root measures its progress by them.
  void drop_mirror_images() {
    if (Slots::sift_guesses && !is_thinned_ && !run_.task.is_narrow() && position_.level > 0) {
      is_thinned_ = frame_.candidates.thin_out(
          excess_limit(), [this](std::size_t column) { return is_mirror_image(column); });
    }
  }

  bool is_redundant(SetScores<Slots>& scores, std::size_t column) {
    const Code guess = game_.guesses[scores.guess_in(column)];
    if (is_forced()) {
      return guess != run_.task.first;
    }
    if (position_.level == 0 && !run_.task.among.empty()) {
      return !std::ranges::binary_search(run_.task.among, guess);
    }
    if (is_restricted(position_, run_) && !fits(guess, run_.problem.history)) {
      return true;
    }
    if (!is_thinned_ && is_mirror_image(column)) {
      return true;
    }

    return Slots::merge_guesses && !frame_.seen.insert(scores.replies(column));
  }

  // A guess stands for its mirror images too, and the guesses that have many take longest.
  ProgressSpan progress_of_guess() const {
    if (position_.progress.length == 0 || is_forced()) {
      return {};
    }

    const Candidates& candidates = frame_.candidates;
    const double done = run_.task.is_narrow() ? (turns_ - 1.0) / run_.task.width : 0;
    const ProgressSpan progress =
        position_.progress.piece(std::max(done, candidates.share_done()),
                                 position_.level == 0 ? candidates.share_alike() : 0);

    run_.share_of_task = std::max(run_.share_of_task.load(), progress.start);
    return progress;
  }

  ColorSet colors_present() const {
    ColorSet colors = 0;
    for (const auto& secret : position_.secrets) {
      colors |= Codewords::codeword(secret, game_.codes).colors;
    }
    return colors;
  }

  const Game<Slots>& game_;
  Run& run_;
  Frame<Slots>& frame_;
  const Position<Slots>& position_;
  GuessRanking<Slots> ranking_;
  ColorSet present_;
  Cost lower_bound_;
  Cost limit_;

  std::mutex mutex_;
  bool is_thinned_ = false;
  bool is_over_ = false;
  int turns_ = 0;
  Choice best_;
  int best_turn_ = 0;
  Cost least_ = impossible;
};

}  // namespace perflab::mastermind
