// Walks through every way to give the seats their hole cards.
#pragma once

#include <array>
#include <span>

#include "common/task_runner.hpp"
#include "poker/equity/tally.hpp"

namespace perflab::poker {

// One task of an exact job: some boards, and the deals in which the widest walked seat has one of
// every `slices` of its hands.
struct Portion {
  const Table& table;

  // Without the cards that the table's board has already.
  std::span<const CardSet> boards;
  std::size_t slice;
  std::size_t slices;

  TaskRunner& runner;
};

// For each seat, the index of its hand.
using Picks = std::array<std::size_t, most_players>;

class DealWalk {
 public:
  DealWalk(const Portion& portion, std::span<const Seat> seats)
      : portion_(portion), seats_(seats) {}

  // Calls visit(picks, weight) for each deal without the given cards. The last seat changes least
  // often. If the job must stop, this ends early.
  template <class Visit>
  void for_each(CardSet used, const Visit& visit) {
    walk(seats_.size() - 1, portion_.slice, portion_.slices, used, 1, visit);
  }

 private:
  template <class Visit>
  void walk(std::size_t place, std::size_t first, std::size_t step, CardSet used, double weight,
            const Visit& visit) {
    const Seat& seat = seats_[place];
    if (is_stopped(seat.holes.size())) {
      return;
    }

    for (std::size_t index = first; index < seat.holes.size(); index += step) {
      if (seat.holes[index].overlaps(used)) {
        continue;
      }

      picks_[place] = index;
      const double so_far = weight * as_share(seat.weights[index]);
      if (place == 0) {
        visit(picks_, so_far);
      } else {
        walk(place - 1, 0, 1, used | seat.holes[index], so_far, visit);
      }
    }
  }

  bool is_stopped(std::size_t steps) {
    constexpr std::size_t steps_between_asks = 1 << 15;

    steps_ += steps;
    if (steps_ < steps_between_asks) {
      return portion_.runner.has_stopped();
    }
    steps_ = 0;
    return portion_.runner.must_stop();
  }

  const Portion& portion_;
  std::span<const Seat> seats_;
  Picks picks_{};
  std::size_t steps_ = 0;
};

}  // namespace perflab::poker
