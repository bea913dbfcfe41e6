#include "mastermind/exact/search/candidates.hpp"

#include <algorithm>
#include <numeric>

namespace perflab::mastermind {
namespace {

// The blend is the excess plus four times the expected size of a part, in 16,384ths. The excess
// alone sees no difference between large parts, whose cost for each secret grows with their size.
// `weight` turns the spread into that unit, or is 0 for no blend.
std::uint64_t key_of(std::uint64_t column, std::uint64_t excess, std::uint64_t spread,
                     std::uint64_t weight) {
  const std::uint64_t order =
      weight == 0 ? (excess << 16) | spread : (excess << 14) + (spread * weight);
  return (order << 32) | (excess << 16) | column;
}

}  // namespace

std::span<Rank> Candidates::ranks(std::size_t columns) {
  ranks_.resize(columns);
  can_win_.assign(columns, 0);
  return ranks_;
}

void Candidates::start_ranked(int excess_limit, bool ordered) {
  start({.excess_limit = excess_limit, .ordered = ordered});
}

void Candidates::start(const LineUp& line_up) {
  keys_.resize(ranks_.size());
  count_ = 0;
  least_dropped_ = any_excess;

  if (line_up.sifts) {
    sifted_.resize(ranks_.size());
    const auto limit = static_cast<std::uint16_t>(std::max(line_up.excess_limit, 0));
    const Sifted sifted = sift_ranks(ranks_, limit, sifted_);

    least_dropped_ = sifted.least_dropped;
    for (const std::uint32_t column : std::span(sifted_).first(sifted.count)) {
      offer(column, line_up);
    }
  } else {
    for (std::size_t column = 0; column < ranks_.size(); ++column) {
      offer(column, line_up);
    }
  }
  finish_start(line_up);
}

void Candidates::start(const LineUp& line_up, const Tally& tally, const RankingRule& rule) {
  keys_.resize(tally.columns);
  tallied_.resize(tally.columns);
  const Sifted sifted = sift_tally(tally, rule, line_up.excess_limit, tallied_);

  const std::size_t weight = line_up.blends_for_secrets == 0 ? 0 : 65536 / tally.secrets;
  for (std::size_t index = 0; index < sifted.count; ++index) {
    const RankedColumn& guess = tallied_[index];
    keys_[index] = key_of(guess.column, guess.excess, guess.squares, weight);
  }

  count_ = sifted.count;
  least_dropped_ = sifted.least_dropped;
  finish_start(line_up);
}

void Candidates::clear(std::size_t secrets, const LineUp& line_up) {
  const bool is_like_tally = secrets <= max_tallied_secrets;
  const std::size_t blend = line_up.blends_for_secrets;
  highest_excess_ = is_like_tally ? highest_excess(secrets) : any_excess;
  weight_ = is_like_tally && blend != 0 ? 65536 / blend : blend;
  keys_.clear();
}

void Candidates::add(CodeIndex column, Rank rank) {
  keys_.push_back(
      key_of(column, std::min<int>(rank.excess, highest_excess_), rank.spread, weight_));
}

void Candidates::start_added(const LineUp& line_up, int least_left_out) {
  count_ = keys_.size();
  least_dropped_ = least_left_out;
  finish_start(line_up);
}

void Candidates::finish_start(const LineUp& line_up) {
  taken_ = 0;
  in_order_ = line_up.ordered ? 0 : count_;
  first_few_ = line_up.first_few;
}

inline void Candidates::offer(std::size_t column, const LineUp& line_up) {
  const Rank rank = ranks_[column];
  if (rank.excess >= line_up.excess_limit) {
    least_dropped_ = std::min<int>(least_dropped_, rank.excess);
    return;
  }

  const int excess = std::min(rank.excess + 1 - can_win_[column], any_excess - 1);
  const std::uint64_t key = key_of(column, excess, rank.spread, line_up.blends_for_secrets);

  keys_[count_] = key;
  count_ += drops(key, line_up.excess_limit) ? 0 : 1;
}

void Candidates::start_unranked(std::size_t columns) {
  keys_.resize(columns);
  std::iota(keys_.begin(), keys_.end(), 0);

  count_ = columns;
  taken_ = 0;
  in_order_ = count_;
  least_dropped_ = any_excess;
}

std::optional<std::size_t> Candidates::next(int excess_limit) {
  while (true) {
    if (taken_ == in_order_) {
      put_next_in_order(excess_limit);
    }
    if (taken_ == count_) {
      return std::nullopt;
    }

    const std::uint64_t key = keys_[taken_++];
    if (!drops(key, excess_limit)) {
      return column_of(key);
    }
  }
}

double Candidates::share_done() const {
  return static_cast<double>(taken_ - 1) / static_cast<double>(count_);
}

double Candidates::share_alike() const {
  const auto rest = std::span(keys_).subspan(taken_ - 1, count_ - taken_ + 1);
  const auto is_alike = [&rest](std::uint64_t key) { return key >> 16 == rest.front() >> 16; };
  return static_cast<double>(std::ranges::count_if(rest, is_alike)) / static_cast<double>(count_);
}

// Sorts only as far as the search is likely to go.
void Candidates::put_next_in_order(int excess_limit) {
  auto rest = std::span(keys_).subspan(taken_, count_ - taken_);
  std::size_t batch = first_few_;

  if (taken_ > 0) {
    const auto hopeless =
        std::ranges::remove_if(rest, [&](std::uint64_t key) { return drops(key, excess_limit); });
    count_ -= hopeless.size();
    rest = rest.first(count_ - taken_);
    batch = std::max<std::size_t>(512, 4 * taken_);
  }

  if (rest.size() > 2 * batch) {
    std::ranges::partial_sort(rest, rest.subspan(batch).begin());
    in_order_ = taken_ + batch;
  } else {
    std::ranges::sort(rest);
    in_order_ = count_;
  }
}

}  // namespace perflab::mastermind
