#include "poker/equity/methods.hpp"

#include <algorithm>
#include <cmath>

#include "common/error.hpp"
#include "common/task_runner.hpp"
#include "poker/equity/dealer.hpp"
#include "poker/equity/plan.hpp"
#include "poker/equity/tally.hpp"

namespace perflab::poker {
namespace {

// Beside the tally, what the variance needs: sums of each sample's squared weight, alone, times a
// seat's share of the pot, and times the square of that.
struct SampleSums {
  Tally tally;
  double squares = 0;
  std::array<double, most_players> by_share{};
  std::array<double, most_players> by_squared_share{};

  SampleSums& operator+=(const SampleSums& other) {
    tally += other.tally;
    squares += other.squares;
    for (std::size_t seat = 0; seat < most_players; ++seat) {
      by_share[seat] += other.by_share[seat];
      by_squared_share[seat] += other.by_squared_share[seat];
    }
    return *this;
  }

  void add(std::span<const Rank> ranks, double weight) {
    const Rank best = std::ranges::max(ranks);
    const auto sharers = static_cast<int>(std::ranges::count(ranks, best));
    const double square = weight * weight;

    tally.total += {1, weight};
    squares += square;
    for (std::size_t seat = 0; seat < ranks.size(); ++seat) {
      if (ranks[seat] == best) {
        tally.seats[seat].add({1, weight}, sharers);
        by_share[seat] += square / sharers;
        by_squared_share[seat] += square / (sharers * sharers);
      }
    }
  }

  // A normal interval for a weighted mean. As in Agresti and Coull's, two wins and two losses are
  // added first, so that a run of wins does not pass for certainty.
  void add_interval(std::size_t seat, PlayerEquity& player) const {
    constexpr double errors_for_95_percent = 1.96;
    const double added = squares / tally.total.weight;
    const double added_square = added * added;

    const double total = tally.total.weight + (4 * added);
    const double mean = ((player.equity * tally.total.weight) + (2 * added)) / total;
    const double deviations = (by_squared_share[seat] + (2 * added_square)) -
                              (2 * mean * (by_share[seat] + (2 * added_square))) +
                              (mean * mean * (squares + (4 * added_square)));

    const double margin = errors_for_95_percent * std::sqrt(deviations) / total;
    player.low = std::clamp(mean - margin, 0.0, player.equity);
    player.high = std::clamp(mean + margin, player.equity, 1.0);
  }
};

class Sampler {
 public:
  Sampler(const Engine& engine, const Table& table)
      : engine_(engine), table_(table), dealer_(table.seats) {
    const Dealer::Odds odds = dealer_.odds_of_success();
    if (odds.in_turn == 0) {
      throw InputError("these ranges fit together too rarely to be sampled; widen one of them");
    }

    double combos = 0;
    for (const Seat& seat : table.seats) {
      combos += static_cast<double>(seat.holes.size());
    }

    // Free deals all weigh the same, which gives the tighter interval, so they may cost more.
    const auto players = static_cast<double>(table.seats.size());
    const double freely = 5 * players / odds.freely;
    const double in_turn = ((15 * players) + combos) / odds.in_turn;
    deals_freely_ = freely < 4 * in_turn;
    nanoseconds_ = 30 + (deals_freely_ ? freely : in_turn);
  }

  // Roughly, for one sample.
  double nanoseconds() const { return nanoseconds_; }

  SampleSums draw(std::uint64_t samples, Random random) const {
    constexpr std::size_t batch = 256;
    const std::size_t players = table_.seats.size();
    std::vector<CardSet> hands(batch * players);
    std::vector<Rank> ranks(hands.size());
    std::array<double, batch> weights{};

    SampleSums sums;
    for (std::uint64_t drawn = 0; drawn < samples; drawn += batch) {
      const std::size_t size = std::min<std::uint64_t>(batch, samples - drawn);
      for (std::size_t sample = 0; sample < size; ++sample) {
        weights[sample] = draw_hands(random, std::span(hands).subspan(sample * players, players));
      }

      engine_.evaluator.rank_hands(table_.board, std::span(hands).first(size * players), ranks);
      for (std::size_t sample = 0; sample < size; ++sample) {
        sums.add(std::span(ranks).subspan(sample * players, players), weights[sample]);
      }
    }

    sums.tally.counters = {.hands_ranked = samples * players, .showdowns = samples};
    return sums;
  }

 private:
  // Each seat's hole cards with the rest of the board. Returns the sample's weight.
  double draw_hands(Random& random, std::span<CardSet> hands) const {
    Deal deal;
    double weight = 0;
    while (weight == 0) {
      if (deals_freely_) {
        weight = dealer_.try_freely(random, deal) ? 1 : 0;
      } else {
        weight = dealer_.try_in_turn(random, deal);
      }
    }

    const CardSet rest_of_board = draw_cards(random, table_.deck.without(deal.used));
    for (std::size_t seat = 0; seat < hands.size(); ++seat) {
      hands[seat] = deal.holes[seat] | rest_of_board;
    }
    return weight;
  }

  // Six random bits name a bit of the mask, which counts if it is a card that is left. Once none is
  // missing, the rest of a number's tries shift a zero, which spares the loop a branch.
  CardSet draw_cards(Random& random, CardSet deck) const {
    constexpr int tries_in_a_number = 10;

    CardSet left = deck;
    for (int missing = table_.cards_to_come(); missing > 0;) {
      std::uint64_t bits = random.next();
      for (int tried = 0; tried < tries_in_a_number; ++tried, bits /= 64) {
        const CardSet card(std::uint64_t{missing > 0 ? 1U : 0U} << (bits % 64));
        missing -= left.overlaps(card) ? 1 : 0;
        left = left.without(card);
      }
    }
    return deck.without(left);
  }

  const Engine& engine_;
  const Table& table_;
  Dealer dealer_;
  bool deals_freely_ = true;
  double nanoseconds_ = 0;
};

}  // namespace

Equity sample_equity(const Engine& engine, const Table& table, const Effort& effort,
                     const RunControl& control) {
  constexpr double nanoseconds_per_task = 2e6;
  constexpr std::uint64_t tasks_in_a_moment = 64;

  const Sampler sampler(engine, table);
  const auto samples_in_task =
      static_cast<std::uint64_t>(1 + (nanoseconds_per_task / sampler.nanoseconds()));
  const std::uint64_t samples = effort.samples.value_or(tasks_in_a_moment * samples_in_task);
  const std::uint64_t tasks = (samples + samples_in_task - 1) / samples_in_task;

  // Each task has a stream of its own, so threads cannot change the samples.
  SampleSums sums;
  const auto draw = [&](std::uint64_t task, std::size_t /*worker*/) -> TaskRunner::Commit {
    const Random random(Random(effort.seed).skipping(task).next());
    const std::uint64_t count = std::min(samples_in_task, samples - (task * samples_in_task));
    return [&sums, own = sampler.draw(count, random)] { sums += own; };
  };

  TaskRunner runner(control);
  const double nanoseconds = static_cast<double>(samples) * sampler.nanoseconds();
  runner.run({.what = "the samples", .forecast = forecast_of(nanoseconds, tasks, runner)}, 0, tasks,
             draw);

  // A job that is stopped at once still gets an answer.
  if (sums.tally.total.count == 0) {
    draw(0, 0)();
  }

  Equity equity = sums.tally.as_equity(table);
  equity.stopped = equity.total < samples;
  for (std::size_t seat = 0; seat < table.seats.size(); ++seat) {
    sums.add_interval(seat, equity.players[table.seats[seat].player]);
  }
  return equity;
}

}  // namespace perflab::poker
