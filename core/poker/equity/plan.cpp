// The constants are rough costs in nanoseconds. A wrong one makes a job slower, but never wrong.
#include "poker/equity/plan.hpp"

#include <algorithm>
#include <cmath>

#include "common/instruction_set.hpp"
#include "poker/equity/dealer.hpp"

namespace perflab::poker {
namespace {

constexpr double per_task = 5e6;
constexpr double per_ranked_hand = 0.6;

// A board's costs: what every slice repeats, and what the slices share out.
struct Costs {
  double repeated;
  double shared;
};

double hands_of(std::span<const Seat> seats) {
  double hands = 0;
  for (const Seat& seat : seats) {
    hands += static_cast<double>(seat.holes.size());
  }
  return hands;
}

std::size_t within(double value, std::size_t most) {
  return static_cast<std::size_t>(std::clamp(value, 1.0, static_cast<double>(most)));
}

// Slices shorten a long task, as long as they repeat little of it.
Plan cut(Costs costs, std::size_t boards, std::size_t boards_per_task, const Seat& sliced) {
  const double short_enough = costs.shared * static_cast<double>(boards_per_task) / per_task;
  const double cheap_enough = costs.shared / (16 * costs.repeated);
  const std::size_t slices = within(std::min(short_enough, cheap_enough), sliced.holes.size());

  const double per_board = (costs.repeated * static_cast<double>(slices)) + costs.shared;
  return {.boards_per_task = boards_per_task,
          .slices = slices,
          .nanoseconds = per_board * static_cast<double>(boards)};
}

Plan plan_by_deal(const Table& table, std::size_t boards, double deals) {
  const std::span<const Seat> seats(table.seats);
  const auto players = static_cast<double>(seats.size());
  const std::size_t batch = std::min(boards, most_boards);

  const double per_showdown = seats.size() == 2 ? 0.03 : 0.045 * players;
  const double per_deal = per_showdown + (8 * players / static_cast<double>(batch));
  const Costs costs{per_ranked_hand * hands_of(seats.first(seats.size() - 1)),
                    (per_ranked_hand * hands_of(seats.last(1))) + (per_deal * deals)};
  return cut(costs, boards, batch, seats.back());
}

Plan plan_by_board(const Table& table, std::size_t boards) {
  const auto walked = std::span(table.seats).first(table.seats.size() - 1);
  const auto cards = static_cast<double>(2 * walked.size());

  // Only the deals that miss the rest of the board are walked.
  const double missing_board = std::pow(1 - (table.cards_to_come() / 48.0), cards);
  const double per_count = 8 + (0.8 * cards * cards);
  const Costs costs{1500 + (3 * hands_of(table.seats)),
                    per_count * missing_board * estimate_deals(walked)};

  const std::size_t batch = within(per_task / (costs.repeated + costs.shared), boards);
  Plan plan = cut(costs, boards, batch, walked.back());
  plan.counts_last_seat = true;
  return plan;
}

double slowdown_of_vector_work() {
  switch (instruction_set()) {
    case InstructionSet::avx512:
      return 1;
    case InstructionSet::avx2:
      return 2;
    case InstructionSet::scalar:
      return 30;
    default:
      return 4;
  }
}

}  // namespace

Plan make_plan(LastPlayer last_player, const Table& table, std::size_t boards, double deals) {
  Plan by_deal = plan_by_deal(table, boards, deals);
  const Plan by_board = plan_by_board(table, boards);

  const bool counting_is_cheaper = by_board.nanoseconds < by_deal.nanoseconds;
  if (last_player == LastPlayer::counted ||
      (last_player == LastPlayer::cheaper && counting_is_cheaper)) {
    return by_board;
  }

  by_deal.nanoseconds *= slowdown_of_vector_work();
  return by_deal;
}

}  // namespace perflab::poker
