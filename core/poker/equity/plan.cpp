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
  plan.play = play_by_board;
  return plan;
}

Plan plan_by_leader(const Table& table, std::size_t boards) {
  const std::span<const Seat> seats(table.seats);
  const auto dealt = static_cast<double>(seats.size() - 3);
  const double missing_board = std::pow(1 - (table.cards_to_come() / 48.0), 2 * (dealt + 1));

  // The two widest seats lead with the third widest counted in their place.
  const auto narrow = seats.first(seats.size() - 2);
  const double narrow_deals = estimate_deals(narrow);
  const double wide_deals = narrow_deals * hands_of(seats.last(2)) / hands_of(narrow.last(1));
  const double deals = missing_board * (((dealt + 1) * narrow_deals) + wide_deals);

  // Only a deal that does not beat the leader is counted.
  const double per_count = (has_mixed_weights(seats.last(3)) ? 6 : 1) * (45 + (25 * dealt));
  const Costs costs{1500 + (15 * hands_of(seats)),
                    deals * ((4 * dealt) + (per_count / (dealt + 1)))};

  const std::size_t batch = within(per_task / (costs.repeated + costs.shared), boards);
  Plan plan = cut(costs, boards, batch, seats[seats.size() < 4 ? 0 : seats.size() - 4]);
  plan.slices = seats.size() < 4 ? 1 : plan.slices;
  plan.play = play_by_leader;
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

  const bool may_pair = last_player == LastPlayer::paired || last_player == LastPlayer::cheapest;
  if (may_pair && table.seats.size() >= 3) {
    const Plan by_leader = plan_by_leader(table, boards);
    if (last_player == LastPlayer::paired ||
        by_leader.nanoseconds < std::min(by_board.nanoseconds, by_deal.nanoseconds)) {
      return by_leader;
    }
  }

  if (last_player == LastPlayer::counted ||
      (last_player != LastPlayer::dealt && by_board.nanoseconds < by_deal.nanoseconds)) {
    return by_board;
  }

  by_deal.nanoseconds *= slowdown_of_vector_work();
  return by_deal;
}

}  // namespace perflab::poker
