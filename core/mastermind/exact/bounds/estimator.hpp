#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "mastermind/exact/bounds/ceiling_scan.hpp"
#include "mastermind/exact/bounds/size_bound.hpp"
#include "mastermind/exact/driver/run.hpp"
#include "mastermind/exact/search/set_scores.hpp"

namespace perflab::mastermind {

// Knows what can be said of a set's cost from the set alone: by its size, by an endgame, and by
// the most parts that a guess makes of it.
template <Configuration Slots>
class Estimator {
 public:
  using Codewords = typename Slots::Codewords;
  using Secrets = SecretSet<Slots>;

  Estimator(Game<Slots>& game, const Run& run, BlockRoom& room, Counters& counters)
      : run_(run),
        counters_(counters),
        pegs_(game.rules.pegs),
        replies_(reply_count(pegs_)),
        scores_(game, room) {
    if (Slots::ceilings && game.multisets) {
      ceilings_ = std::make_unique<CeilingScan>(game.rules, *game.multisets);
    }
  }

  bool has_ceilings() const { return ceilings_ != nullptr; }
  std::uint64_t scores() const { return ceilings_ ? ceilings_->scores() : 0; }

  // Valid until the next call.
  std::span<const CodeIndex> indexes_of(Secrets secrets) {
    if constexpr (std::same_as<typename Codewords::Member, CodeIndex>) {
      return secrets;
    } else {
      indexes_.resize(secrets.size());
      std::ranges::transform(secrets, indexes_.begin(), Codewords::index);
      return indexes_;
    }
  }

  // What this many guesses add to the objective.
  Cost counted(Cost guesses) const { return run_.task.objective == Objective::total ? guesses : 0; }

  // The cheapest estimate, from the size of a part and the bound of its parent.
  Estimate by_size(int size, int guesses_left, const SizeBound& bound) const {
    const int plain_size = guesses_left == 0 ? size : (Slots::last_two_secrets ? 2 : 0);
    const bool is_plain = size <= plain_size;
    const bool is_too_late = is_plain && size > guesses_left;

    // The bound is the very cost of one or two secrets.
    const bool is_bounded = is_plain || Slots::bounds != Bounds::off;
    const Cost cost = counted(is_bounded ? bound.cost(size) : 0);
    return {.cost = is_too_late ? impossible : cost, .exact = is_plain};
  }

  // A possible secret that is plainly the best guess, if there is one.
  std::optional<Choice> endgame(Secrets secrets, int guesses_left) {
    const int size = static_cast<int>(secrets.size());

    if (Slots::last_two_secrets && size <= 2) {
      return Choice{.cost = cost_of_last_two(size, guesses_left),
                    .guess = Codewords::index(secrets.front())};
    }
    if (Slots::endgames && size <= replies_ + 1 && guesses_left >= 2) {
      return separating_member(secrets, guesses_left);
    }
    return std::nullopt;
  }

  // Whether the most parts can tell anything about such a set.
  bool has_use_for_parts(int size, int guesses_left) const {
    return Slots::bounds == Bounds::one_step ||
           (Slots::endgames && size <= replies_ && guesses_left >= 3);
  }

  // Looks at every guess. With `few_enough` parts or fewer, an upper bound on them will do.
  Estimate by_one_step(Secrets secrets, int guesses_left, int few_enough = 0,
                       ColorSet unguessed = 0) {
    const int size = static_cast<int>(secrets.size());
    if (!has_use_for_parts(size, guesses_left)) {
      return {};
    }

    if (ceilings_) {
      return by_scan(most_parts_by_ceilings(secrets, few_enough, unguessed), few_enough, size,
                     guesses_left);
    }

    scores_.load(secrets);
    return by_most_parts(most_parts(scores_, size), size, guesses_left);
  }

  Estimate by_scan(int parts, int few_enough, int size, int guesses_left) const {
    return parts > few_enough ? by_most_parts(parts, size, guesses_left)
                              : by_parts_at_most(parts, size, guesses_left);
  }

  // n + 1 parts are a member that separates all n secrets, at a cost of 2n - 1. Failing that, n
  // parts are a member that leaves one pair or an outsider that separates all, and both cost 2n.
  Estimate by_most_parts(int parts, int size, int guesses_left) const {
    if (Slots::endgames && parts > size && guesses_left >= 2) {
      return {.cost = counted((2 * size) - 1), .exact = true};
    }
    if (Slots::endgames && parts == size && guesses_left >= 3) {
      return {.cost = counted(2 * size), .exact = true};
    }
    return by_parts_at_most(parts, size, guesses_left);
  }

  Estimate by_parts_at_most(int parts, int size, int guesses_left) const {
    if (Slots::bounds != Bounds::one_step) {
      return {};
    }

    const SizeBound bound(parts, pegs_);
    if (guesses_left < size && size > bound.capacity(guesses_left)) {
      return {.cost = impossible, .exact = true};
    }
    return {.cost = counted(bound.cost(size))};
  }

  int most_parts_by_ceilings(Secrets secrets, int few_enough, ColorSet unguessed) {
    ++counters_.bounds;
    return ceilings_->most_parts(indexes_of(secrets), few_enough, unguessed);
  }

  int most_parts(SetScores<Slots>& scores, int size) {
    ++counters_.bounds;
    const int possible = std::min(size, replies_) + 1;

    int most = 0;
    scores.for_each_block([&, count = Slots::ranking.count](const ScoreRows& block, std::size_t) {
      most = std::max(most, count(block, possible));
      return most < possible;
    });
    return most;
  }

 private:
  // Only one secret can be found by the first guess, so guessing either of two is best.
  Cost cost_of_last_two(int size, int guesses_left) const {
    return size <= guesses_left ? counted((2 * size) - 1) : impossible;
  }

  // A member that separates all n secrets costs 2n - 1, the least possible. Failing that, one
  // that leaves a single pair costs 2n, the least that remains, if there is time for the pair.
  std::optional<Choice> separating_member(Secrets secrets, int guesses_left) {
    const int size = static_cast<int>(secrets.size());
    scores_.load(secrets);

    std::optional<Choice> with_one_pair;
    for (int member = 0; member < size; ++member) {
      const std::size_t column = scores_.column_of_secret(member);
      const int clashes = count_clashes(scores_.replies(column));
      if (clashes == 0) {
        return Choice{.cost = counted((2 * size) - 1), .guess = scores_.guess_in(column)};
      }
      if (clashes == 1 && guesses_left >= 3 && !with_one_pair) {
        with_one_pair = Choice{.cost = counted(2 * size), .guess = scores_.guess_in(column)};
      }
    }
    return with_one_pair;
  }

  // The secrets that give the same reply as an earlier one.
  static int count_clashes(const Replies& replies) {
    std::uint64_t seen = 0;
    int clashes = 0;
    for (const Score score : replies.scores) {
      const std::uint64_t reply = std::uint64_t{1} << score;
      clashes += (seen & reply) != 0 ? 1 : 0;
      seen |= reply;
    }
    return clashes;
  }

  const Run& run_;
  Counters& counters_;
  int pegs_;
  int replies_;
  SetScores<Slots> scores_;
  std::unique_ptr<CeilingScan> ceilings_;
  std::vector<CodeIndex> indexes_;
};

}  // namespace perflab::mastermind
