#include <optional>

#include "common/aligned_bytes.hpp"
#include "poker/equity/portions.hpp"

namespace perflab::poker {
namespace {

// The rank of each hand on each board. The last seat, which is the widest and changes least often,
// keeps only the row of its present hand. That leaves the cache to the others.
class RankRows {
 public:
  RankRows(const Engine& engine, const Portion& portion)
      : engine_(engine), portion_(portion), stride_(round_up(portion.boards.size(), row_multiple)) {
    const std::vector<Seat>& seats = portion.table.seats;
    for (std::size_t seat = 1; seat < seats.size(); ++seat) {
      first_rows_[seat] = first_rows_[seat - 1] + seats[seat - 1].holes.size();
    }

    static_assert(no_rank == 0, "the rows' ends must start as no_rank");
    storage_ = AlignedBytes((first_rows_[last_seat()] + 1) * stride_ * sizeof(Rank));

    for (std::size_t seat = 0; seat < last_seat(); ++seat) {
      for (std::size_t index = 0; index < seats[seat].holes.size(); ++index) {
        fill(first_rows_[seat] + index, seats[seat].holes[index]);
      }
    }
  }

  // Valid until the next call.
  std::span<const Rank* const> rows_of(const Picks& picks) {
    for (std::size_t seat = 0; seat < last_seat(); ++seat) {
      chosen_[seat] = row(first_rows_[seat] + picks[seat]);
    }

    if (last_pick_ != picks[last_seat()]) {
      last_pick_ = picks[last_seat()];
      fill(first_rows_[last_seat()], portion_.table.seats.back().holes[picks[last_seat()]]);
      chosen_[last_seat()] = row(first_rows_[last_seat()]);
    }
    return std::span(chosen_).first(last_seat() + 1);
  }

  std::uint64_t hands_ranked() const { return hands_ranked_; }

 private:
  std::size_t last_seat() const { return portion_.table.seats.size() - 1; }
  Rank* row(std::size_t index) {
    return reinterpret_cast<Rank*>(storage_.data()) + (index * stride_);
  }

  void fill(std::size_t index, CardSet hole) {
    engine_.evaluator.rank_hands(hole | portion_.table.board, portion_.boards,
                                 {row(index), portion_.boards.size()});
    hands_ranked_ += portion_.boards.size();
  }

  const Engine& engine_;
  const Portion& portion_;
  std::size_t stride_;
  std::array<std::size_t, most_players> first_rows_{};
  AlignedBytes storage_;

  std::array<const Rank*, most_players> chosen_{};
  std::optional<std::size_t> last_pick_;
  std::uint64_t hands_ranked_ = 0;
};

}  // namespace

Tally play_by_deal(const Engine& engine, const Portion& portion) {
  const std::size_t seats = portion.table.seats.size();
  RankRows ranks(engine, portion);
  Showdowns results{};
  Tally tally;

  DealWalk(portion, portion.table.seats)
      .for_each(CardSet(), [&](const Picks& picks, double weight) {
        engine.showdown(ranks.rows_of(picks), portion.boards.size(), results);

        tally.total += Amount::of(results.played, weight);
        for (std::size_t seat = 0; seat < seats; ++seat) {
          const Showdowns::Player& taken = results.players[seat];
          tally.seats[seat].wins += Amount::of(taken.wins, weight);
          tally.seats[seat].ties += Amount::of(taken.ties, weight);
          tally.seats[seat].tied_pots += weight * taken.tied_pots / whole_pot;
        }
      });

  tally.counters = {.hands_ranked = ranks.hands_ranked(), .showdowns = tally.total.count};
  return tally;
}

}  // namespace perflab::poker
