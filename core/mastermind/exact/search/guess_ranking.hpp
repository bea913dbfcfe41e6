#pragma once

#include <algorithm>
#include <mutex>
#include <optional>

#include "mastermind/exact/search/worker.hpp"

namespace perflab::mastermind {

// Looks at every guess for one set: first for the most parts, then to put them in order.
template <Configuration Slots>
class GuessRanking {
 public:
  GuessRanking(Worker<Slots>& worker, Frame<Slots>& frame, const Position<Slots>& position)
      : worker_(worker),
        game_(worker.game()),
        run_(worker.run()),
        frame_(frame),
        position_(position),
        bound_(find_most_parts(), game_.rules.pegs) {}

  const SizeBound& bound() const { return bound_; }

  // Under `consistent` a subset has other guesses than its set, so the set's are no guide.
  bool offers_shortlist() const {
    return Slots::shortlist && has_bounds() && !game_.rules.consistent && run_.uses_shortlist &&
           !worker_.estimator().has_ceilings();
  }

  Shortlist::Guesses guesses_by_parts() const {
    return {game_.guesses, frame_.parts_by_column, bound_.most_parts()};
  }

  // Starts the frame's candidates. Call it before the worker ranks another set.
  void line_up_guesses(int excess_limit, const ColorFilter& filter) {
    if (!has_bounds() && !Slots::ordering) {
      frame_.candidates.start_unranked(frame_.scores.columns());
      return;
    }

    const Candidates::LineUp line_up{
        .excess_limit = excess_limit,
        .ordered = Slots::ordering,
        .sifts = Slots::sift_guesses && !run_.task.is_narrow(),
        .blends_for_secrets = Slots::blended_order ? position_.secrets.size() : 0,
        .first_few = 4 * static_cast<std::size_t>(std::max(1, run_.task.width))};

    if (MultisetRanking* const ranking = worker_.multiset_ranking()) {
      ranking->line_up(worker_.estimator().indexes_of(position_.secrets), ranking_rule(), filter,
                       line_up, frame_.candidates);
    } else if (tally_) {
      frame_.candidates.start(line_up, *tally_, ranking_rule());
    } else {
      rank_every_guess();
      frame_.candidates.start(line_up);
    }
  }

 private:
  static bool has_bounds() { return Slots::bounds != Bounds::off; }

  int find_most_parts() {
    SetScores<Slots>& scores = frame_.scores;
    scores.load(position_.secrets);

    const bool tallies = Slots::sliced_tally && worker_.multiset_ranking() == nullptr &&
                         position_.secrets.size() <= max_tallied_secrets;
    if (!has_bounds()) {
      return reply_count(game_.rules.pegs) + 1;
    }
    if (!tallies && !offers_shortlist()) {
      Estimator<Slots>& estimator = worker_.estimator();
      return estimator.has_ceilings()
                 ? estimator.most_parts_by_ceilings(position_.secrets, 0, position_.unguessed())
                 : estimator.most_parts(scores, position_.size());
    }

    worker_.count_scan();
    std::vector<std::uint8_t>& parts = frame_.parts_by_column;
    parts.resize(round_up(scores.columns(), 64));
    if (tallies) {
      tally_ = {worker_.tally_room(), parts.data(), scores.columns(), position_.secrets.size(),
                game_.rules.pegs};
    }

    std::mutex mutex;
    int most = 0;
    scores.for_all_blocks(run_.threads, [&](const ScoreRows& block, std::size_t first) {
      const int most_in_block = tally_ ? tally_parts(block, tally_->from(first))
                                       : count_parts(block, std::span(parts).subspan(first));
      const std::scoped_lock lock(mutex);
      most = std::max(most, most_in_block);
    });
    return most;
  }

  // A part must be smaller than the set, and small enough for the guesses left.
  RankingRule ranking_rule() const {
    int largest_part = position_.size() - 1;
    if (has_bounds()) {
      largest_part = std::min(largest_part, bound_.capacity(position_.guesses_left - 1));
    }
    return {bound_.thresholds(), static_cast<std::uint16_t>(largest_part)};
  }

  void rank_every_guess() {
    SetScores<Slots>& scores = frame_.scores;
    const RankingRule rule = ranking_rule();
    const std::span<Rank> ranks = frame_.candidates.ranks(scores.columns());

    scores.for_all_blocks(
        run_.threads, [&, rank = Slots::ranking.rank](const ScoreRows& block, std::size_t first) {
          rank(block, rule, ranks.subspan(first, block.columns));
        });
    for (std::size_t row = 0; row < position_.secrets.size(); ++row) {
      frame_.candidates.mark_winner(scores.column_of_secret(row));
    }
  }

  Worker<Slots>& worker_;
  const Game<Slots>& game_;
  const Run& run_;
  Frame<Slots>& frame_;
  const Position<Slots>& position_;
  std::optional<Tally> tally_;
  SizeBound bound_;
};

}  // namespace perflab::mastermind
