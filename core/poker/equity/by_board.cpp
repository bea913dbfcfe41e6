#include <algorithm>

#include "poker/equity/portions.hpp"
#include "poker/equity/standings.hpp"

namespace perflab::poker {
namespace {

class BoardPlayer {
 public:
  BoardPlayer(const Engine& engine, const Portion& portion)
      : engine_(engine),
        board_(portion.table.board),
        last_seat_(portion.table.seats.size() - 1),
        walk_(portion, std::span(portion.table.seats).first(last_seat_)),
        standings_(portion.table.seats.back()) {
    for (std::size_t place = 0; place <= last_seat_; ++place) {
      const Seat& seat = portion.table.seats[place];
      const std::vector<CardPair> pairs = card_pairs_of(seat);

      first_hands_[place] = holes_.size();
      holes_.insert(holes_.end(), seat.holes.begin(), seat.holes.end());
      pairs_.insert(pairs_.end(), pairs.begin(), pairs.end());
    }
    ranks_.resize(holes_.size());
  }

  void play(CardSet rest_of_board, Tally& tally) {
    engine_.evaluator.rank_hands(board_ | rest_of_board, holes_, ranks_);
    tally.counters.hands_ranked += holes_.size();

    standings_.sort(std::span(ranks_).subspan(first_hands_[last_seat_]), ranks_);
    walk_.for_each(rest_of_board,
                   [&](const Picks& picks, double weight) { count(picks, weight, tally); });
  }

 private:
  // All showdowns between one deal of the other seats and the last seat's hands.
  void count(const Picks& picks, double weight, Tally& tally) const {
    std::array<Rank, most_players> ranks;
    std::array<std::uint8_t, std::size_t{2} * most_players> cards;
    Rank best = no_rank;
    for (std::size_t seat = 0; seat < last_seat_; ++seat) {
      const std::size_t hand = first_hands_[seat] + picks[seat];
      ranks[seat] = ranks_[hand];
      cards[2 * seat] = pairs_[hand][0];
      cards[(2 * seat) + 1] = pairs_[hand][1];
      best = std::max(best, ranks[seat]);
    }

    const Standings::Split split = standings_.split(best, std::span(cards).first(2 * last_seat_));
    const Amount beaten = as_amount(split.below, weight);
    const Amount tied = as_amount(split.equal, weight);
    const auto leaders = static_cast<int>(std::count(ranks.data(), &ranks[last_seat_], best));

    for (std::size_t seat = 0; seat < last_seat_; ++seat) {
      if (ranks[seat] == best) {
        tally.seats[seat].add(beaten, leaders);
        tally.seats[seat].add(tied, leaders + 1);
      }
    }
    tally.seats[last_seat_].add(tied, leaders + 1);
    tally.seats[last_seat_].add(as_amount(split.above, weight), 1);

    tally.total += as_amount(split.below + split.equal + split.above, weight);
    ++tally.counters.counts;
  }

  const Engine& engine_;
  CardSet board_;
  std::size_t last_seat_;
  DealWalk walk_;
  Standings standings_;

  // The hands of all seats, one seat after another.
  std::array<std::size_t, most_players> first_hands_{};
  std::vector<CardSet> holes_;
  std::vector<CardPair> pairs_;
  std::vector<Rank> ranks_;
};

}  // namespace

Tally play_by_board(const Engine& engine, const Portion& portion) {
  BoardPlayer player(engine, portion);

  Tally tally;
  for (const CardSet board : portion.boards) {
    player.play(board, tally);
  }
  return tally;
}

}  // namespace perflab::poker
