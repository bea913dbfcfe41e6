#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "mastermind/kernels/tally.hpp"

namespace perflab::mastermind {

// Hands out a node's guesses, as columns of its scores.
//
// A guess's *excess* is what it must cost beyond 2n - 1, the least for n secrets: the excess of
// its rank, and one more if it cannot win.
class Candidates {
 public:
  // No excess reaches this, but that of a guess which is ruled out.
  static constexpr int any_excess = Rank::ruled_out;

  // Room for the ranks, to be filled before start_ranked.
  std::span<Rank> ranks(std::size_t columns);

  // Tells which columns are possible secrets. Call it after ranking.
  void mark_winner(std::size_t column) { can_win_[column] = 1; }

  // Offers the guesses with less excess than `excess_limit`: lowest column first, or, if
  // `ordered`, by excess and then by spread.
  void start_ranked(int excess_limit, bool ordered);

  // How start() lines up the guesses.
  struct LineUp {
    int excess_limit = any_excess;
    bool ordered = false;
    bool sifts = false;  // Whether a kernel drops the guesses at the limit, a vector at a time.

    // If the size of the set is given, a guess's expected part is added to its excess for the
    // order, instead of only breaking ties.
    std::size_t blends_for_secrets = 0;

    std::size_t first_few = 4;  // They are put in order before the rest, and mostly rule it out.
  };

  void start(const LineUp& line_up);

  // The same from a tally, which needs no ranks and always sifts.
  void start(const LineUp& line_up, const Tally& tally, const RankingRule& rule);

  // The same from guesses that come in one by one, after clear(). Their ranks have the whole
  // excess, which is below the limit. `least_left_out` is a lower bound on that of all other
  // guesses.
  void clear(std::size_t secrets, const LineUp& line_up);
  void add(CodeIndex column, Rank rank);
  void start_added(const LineUp& line_up, int least_left_out);

  // With this scale for their spreads, they come in the very order that start() gives: 256 makes
  // a spread the sum of the squares, as in a tally.
  static std::uint16_t scale_for(std::size_t secrets) {
    return secrets <= max_tallied_secrets ? 256 : spread_scale(secrets);
  }

  // Offers every column, lowest first.
  void start_unranked(std::size_t columns);

  // The next guess with less excess than `excess_limit`, which must never rise.
  std::optional<std::size_t> next(int excess_limit);

  // Drops the columns for which `is_redundant` holds, before they would have to be sorted. It
  // waits for that moment, and tells whether it has come.
  template <class Predicate>
  bool thin_out(int excess_limit, const Predicate& is_redundant) {
    if (taken_ == 0 || taken_ != in_order_) {
      return false;
    }

    const auto rest = std::span(keys_).subspan(taken_, count_ - taken_);
    const auto is_needless = [&](std::uint64_t key) {
      return drops(key, excess_limit) || is_redundant(column_of(key));
    };
    count_ -= std::ranges::remove_if(rest, is_needless).size();
    return true;
  }

  // Whether the guess that comes next in order ranks just like the last one: their keys differ
  // only in the column.
  bool is_next_alike() const {
    return taken_ > 0 && taken_ < in_order_ && keys_[taken_] >> 16 == keys_[taken_ - 1] >> 16;
  }

  // The least excess among the guesses that a limit has kept back, or `any_excess`.
  int least_dropped() const { return least_dropped_; }

  // The share of the guesses that was handed out before the last one.
  double share_done() const;

  // The share that ranks just like the last one and was still to come, as its mirror images do.
  double share_alike() const;

 private:
  static int excess_of(std::uint64_t key) { return static_cast<int>((key >> 16) & 0xFFFF); }
  static std::size_t column_of(std::uint64_t key) { return key & 0xFFFF; }

  bool drops(std::uint64_t key, int excess_limit) {
    const bool is_hopeless = excess_of(key) >= excess_limit;
    least_dropped_ = std::min(least_dropped_, is_hopeless ? excess_of(key) : any_excess);
    return is_hopeless;
  }

  void offer(std::size_t column, const LineUp& line_up);
  void finish_start(const LineUp& line_up);
  void put_next_in_order(int excess_limit);

  std::vector<Rank> ranks_;
  std::vector<std::uint8_t> can_win_;
  std::vector<std::uint32_t> sifted_;
  std::vector<RankedColumn> tallied_;

  // Order, excess and column, from the highest bits down, so that sorting puts the best first.
  std::vector<std::uint64_t> keys_;
  std::size_t count_ = 0;
  std::size_t taken_ = 0;
  std::size_t in_order_ = 0;
  std::size_t first_few_ = 0;

  // For the keys of the guesses that are added.
  int highest_excess_ = any_excess;
  std::size_t weight_ = 0;
  int least_dropped_ = any_excess;
};

}  // namespace perflab::mastermind
