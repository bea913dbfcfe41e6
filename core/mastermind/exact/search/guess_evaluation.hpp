#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <optional>

#include "mastermind/exact/search/forecast.hpp"
#include "mastermind/exact/search/node.hpp"

namespace perflab::mastermind {

// Tries one guess of a node.
//
// Each pass swaps the parts' lower bounds for better ones, so the total only rises. With
// `early_out`, the guess is dropped as soon as the total reaches the limit.
template <Configuration Slots>
class GuessEvaluation {
 public:
  GuessEvaluation(Worker<Slots>& worker, Frame<Slots>& frame, Node<Slots>& node,
                  CandidateGuess& candidate)
      : worker_(worker),
        estimator_(worker.estimator()),
        frame_(frame),
        parts_(frame.open_parts),
        node_(node),
        position_(node.position()),
        candidate_(candidate),
        guesses_left_(position_.guesses_left - 1) {}

  // The cost of the guess if that is below its limit, and otherwise a lower bound that is not.
  // `search(position, lower_bound, limit)` gives the same for a part.
  template <class SearchPart>
  Cost run(const SearchPart& search) {
    worker_.count_guess(position_.size());

    // 1. Bound each part by its size.
    open_parts();

    // 2. Look closer, largest part first, since its bound tends to rise most.
    for_each_open([this](Part<Slots>& part) { look_closer(part); });
    for_each_open([this](Part<Slots>& part) { look_up(part); });

    // 3. With `two_step`, let each part rank its guesses, which bounds it by the best of them.
    if (Slots::two_step && is_limited()) {
      for_each_open([&](Part<Slots>& part) { ask(part, part.estimate.cost + 1, {}, search); });
    }

    // 4. Search what is still open. Small parts are quick and tighten the slack for the large
    // ones, so a total takes them first. A worst case stands or falls with the largest.
    if (!is_beaten() && worker_.run().task.objective == Objective::total) {
      std::ranges::reverse(parts_);
    }
    while (!is_beaten() && !std::ranges::all_of(parts_, is_settled)) {
      for_each_open(
          [&](Part<Slots>& part) { ask(part, limit_of(part), progress_of(part), search); });
    }
    return total_;
  }

 private:
  // A part's size and score in one number, which is highest for the part that goes first.
  using PartKey = int;

  // With `scan_first`, a set below this size is scanned sooner than its key is worked out.
  static constexpr int size_worth_a_key = 64;

  // Above this size, a scan finds a separating member sooner than a look at each member does.
  static constexpr int size_for_endgames = 7;

  static bool is_settled(const Part<Slots>& part) { return part.estimate.exact; }
  const Codeword& guess() const {
    return worker_.game().codes[frame_.scores.guess_in(candidate_.column)];
  }
  bool is_beaten() const { return Slots::early_out && total_ >= candidate_.limit; }
  bool is_limited() const { return Slots::early_out && candidate_.limit < impossible; }
  Cost deficit() const { return candidate_.limit - total_; }

  template <class Visit>
  void for_each_open(const Visit& visit) {
    for (auto part = parts_.begin(); part != parts_.end() && !is_beaten(); ++part) {
      if (!is_settled(*part)) {
        visit(*part);
      }
    }
  }

  void raise(Part<Slots>& part, Estimate better) {
    // An exact cost below a lower bound would mean that the bound is unsound.
    assert(!better.exact || better.cost >= std::min(part.estimate.cost, impossible));
    if (better.cost >= part.estimate.cost) {
      total_ += better.cost - part.estimate.cost;
      part.estimate = better;
    }
  }

  // Splits the set, and lists the parts that need more work. The sizes of parts follow no pattern
  // that a processor could predict, so little here branches on them.
  void open_parts() {
    const Replies replies = frame_.scores.replies(candidate_.column);
    frame_.partition.split(position_.secrets, replies);

    std::array<PartKey, score_limit> open;
    std::size_t open_count = 0;
    int largest = 0;
    Cost total = estimator_.counted(position_.size());

    for (Score score = 0; score < winning_score(replies.pegs); ++score) {
      const int size = static_cast<int>(frame_.partition.size(score));
      const Estimate estimate = estimator_.by_size(size, guesses_left_, node_.ranking().bound());
      total += estimate.cost;
      largest = std::max(largest, size);

      open[open_count] = (size * score_limit) + (score_limit - 1 - score);
      open_count += estimate.exact ? 0 : 1;
    }

    // A guess that tells nothing only wastes a turn, unless it was asked for.
    const bool is_forced = position_.level == 0 && worker_.run().task.first;
    const bool is_useless = largest == position_.size() && !is_forced;
    total_ = is_useless ? impossible : total;
    list_by_size(std::span(open).first(is_useless ? 0 : open_count));
  }

  // A part's place is the number of higher keys. Unlike a sort, this has no branches to predict.
  void list_by_size(std::span<const PartKey> open) {
    parts_.resize(open.size());
    for (const PartKey key : open) {
      std::size_t place = 0;
      for (const PartKey other : open) {
        place += other > key ? 1 : 0;
      }

      const auto score = static_cast<Score>(score_limit - 1 - (key % score_limit));
      const int size = key / score_limit;
      parts_[place] = {.secrets = {},
                       .size = size,
                       .estimate = estimator_.by_size(size, guesses_left_, node_.ranking().bound()),
                       .score = score};
    }
  }

  void look_closer(Part<Slots>& part) {
    part.secrets = frame_.partition.part(part.score);

    if (!Slots::scan_first || part.size <= size_for_endgames) {
      if (const std::optional<Choice> choice = estimator_.endgame(part.secrets, guesses_left_)) {
        raise(part, {.cost = choice->cost, .exact = true});
        return;
      }
    }
    if ((!Slots::scan_first || part.size >= size_worth_a_key) && look_up(part)) {
      return;
    }

    const Estimate estimate = scan(part);
    raise(part, estimate);
    if (Slots::memo && !Slots::scan_first) {
      worker_.remember(worker_.key_of(position_of(part)), part.size, estimate);
    }
  }

  // Tells whether the memo has news of the part.
  bool look_up(Part<Slots>& part) {
    if (!Slots::memo || std::exchange(part.was_looked_up, true)) {
      return false;
    }

    const std::optional<Estimate> known = worker_.recall(worker_.key_of(position_of(part)));
    if (known) {
      raise(part, *known);
    }
    return known.has_value();
  }

  // Bounds the part by the most parts that a guess makes of it.
  Estimate scan(const Part<Slots>& part) {
    // A part of n secrets costs at least 3n - q, so this few parts already beat the guess.
    const bool may_leave = Slots::leave_scan && is_limited();
    const int few_enough = may_leave ? (3 * part.size) - part.estimate.cost - deficit() : 0;

    if (frame_.has_shortlist && estimator_.has_use_for_parts(part.size, guesses_left_)) {
      const auto parts = frame_.shortlist.most_parts(estimator_.indexes_of(part.secrets),
                                                     part.size + 1, few_enough);
      if (parts) {
        worker_.count_scan();
        return estimator_.by_scan(*parts, few_enough, part.size, guesses_left_);
      }
    }
    const auto unguessed = static_cast<ColorSet>(position_.unguessed() & ~guess().colors);
    return estimator_.by_one_step(part.secrets, guesses_left_, few_enough, unguessed);
  }

  // The bound that the part is asked to reach.
  //
  // The last steps up to a part's true cost are by far the most expensive. With `share_deficit`,
  // the parts therefore make up the deficit together, each in proportion to what it likely has to
  // give. The last one is asked for all that is missing, and if it falls short, the others are
  // asked again.
  Cost limit_of(const Part<Slots>& part) const {
    if (!is_limited()) {
      return impossible;
    }
    if (!Slots::share_deficit) {
      return part.estimate.cost + deficit();
    }

    std::int64_t gaps_to_come = 0;
    for (const Part<Slots>& other : std::span(parts_).subspan(&part - parts_.data())) {
      gaps_to_come += is_settled(other) ? 0 : gap_of(other);
    }

    // The share is rounded up, unless it is less than a tenth past a whole number.
    const std::int64_t nearly_one = gaps_to_come / 10 * 9;
    const std::int64_t share = ((deficit() * gap_of(part)) + nearly_one) / gaps_to_come;
    return part.estimate.cost + static_cast<Cost>(share);
  }

  std::int64_t gap_of(const Part<Slots>& part) const {
    return likely_gap(part.size, node_.ranking().bound().most_parts(), part.estimate.cost);
  }

  template <class SearchPart>
  void ask(Part<Slots>& part, Cost limit, ProgressSpan progress, const SearchPart& search) {
    if (limit <= part.estimate.cost) {
      return;
    }

    Position<Slots> position = position_of(part);
    position.progress = progress;

    const Cost cost = search(position, part.estimate.cost, limit);
    raise(part, {.cost = cost, .exact = cost < limit || cost >= impossible});
    node_.tighten(candidate_);
  }

  Position<Slots> position_of(const Part<Slots>& part) {
    if (!symmetry_) {
      const bool has_symmetry = Slots::symmetry != SymmetryUse::off;
      symmetry_ = has_symmetry ? position_.symmetry.after(guess().code) : position_.symmetry;
    }
    return {part.secrets, *symmetry_, guesses_left_, position_.level + 1};
  }

  ProgressSpan progress_of(const Part<Slots>& part) const {
    if (candidate_.progress.length == 0) {
      return {};
    }

    double before = 0;
    double all = 0;
    for (const Part<Slots>& other : parts_) {
      before += &other < &part ? likely_work(other.size) : 0;
      all += likely_work(other.size);
    }
    return candidate_.progress.piece(before / all, likely_work(part.size) / all);
  }

  Worker<Slots>& worker_;
  Estimator<Slots>& estimator_;
  Frame<Slots>& frame_;
  std::vector<Part<Slots>>& parts_;
  Node<Slots>& node_;
  const Position<Slots>& position_;
  CandidateGuess& candidate_;
  int guesses_left_;
  Cost total_ = 0;
  std::optional<Symmetry> symmetry_;  // After the guess.
};

}  // namespace perflab::mastermind
