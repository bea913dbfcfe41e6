// Each showdown is credited to those who lead it. So take each hand in turn as the *leader*, from
// the lowest rank up, and count the ways in which no other seat beats it. The hands so far are in
// a pool, which counts them for the two widest other seats at once. The rest are dealt.
#include <algorithm>
#include <memory>

#include "poker/equity/hand_pool.hpp"
#include "poker/equity/portions.hpp"
#include "poker/equity/rank_levels.hpp"

namespace perflab::poker {
namespace {

// The two seats that are counted, as places among the three widest.
using Rivals = std::array<std::size_t, 2>;

// By which of those two tie with the leader: neither, the first, the second, or both.
template <class Number>
using ByTies = std::array<Number, 4>;

template <class Pool>
struct Pools {
  Pool below;
  Pool up_to;

  auto split(Rivals rivals, std::span<const std::uint8_t> gone) const {
    std::array<typename Pool::Left, 2> lower;
    std::array<typename Pool::Left, 2> not_higher;
    for (std::size_t place = 0; place < rivals.size(); ++place) {
      below.find_left(rivals[place], gone, lower[place]);
      up_to.find_left(rivals[place], gone, not_higher[place]);
    }

    // One hand has one rank, whoever holds it.
    const auto same = below.same_hands(rivals[0], rivals[1], gone);
    const auto neither = Pool::pairs(lower[0], lower[1], same, gone);
    const auto first = Pool::pairs(not_higher[0], lower[1], same, gone) - neither;
    const auto second = Pool::pairs(lower[0], not_higher[1], same, gone) - neither;
    const auto all = Pool::pairs(not_higher[0], not_higher[1],
                                 up_to.same_hands(rivals[0], rivals[1], gone), gone);
    return std::array{neither, first, second, all - neither - first - second};
  }
};

struct Hand {
  std::size_t seat = 0;
  CardPair cards{};
  Weight weight = 0;
};

// What one seat needs when it leads.
struct Lead {
  Rivals rivals{};
  std::vector<std::size_t> dealt;
  std::vector<Seat> dealt_seats;
  double weight_of_a_pair = 0;  // Where each seat's hands all weigh the same.
};

// A leader's hand and those of the dealt seats.
struct PartialDeal {
  std::array<std::uint8_t, std::size_t{2} * most_players> cards{};
  std::size_t card_count = 0;
  double weight = 0;
  int leaders = 1;

  // A showdown is added to the total by the first of its leaders.
  bool is_first = true;

  void take(CardPair pair) {
    cards[card_count++] = pair[0];
    cards[card_count++] = pair[1];
  }
};

class LeaderPlayer {
 public:
  LeaderPlayer(const Engine& engine, const Portion& portion)
      : engine_(engine),
        portion_(portion),
        first_pooled_(portion.table.seats.size() - CountingPool::seats) {
    const std::vector<Seat>& seats = portion.table.seats;
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
      first_hands_[seat] = hands_.size();
      leads_.push_back(lead_of(seat));

      const std::vector<CardPair> pairs = card_pairs_of(seats[seat]);
      for (std::size_t index = 0; index < pairs.size(); ++index) {
        hands_.push_back({seat, pairs[index], seats[seat].weights[index]});
        holes_.push_back(seats[seat].holes[index]);
      }
    }
    for (const Lead& lead : leads_) {
      walks_.emplace_back(portion, lead.dealt_seats);
    }

    ranks_.resize(hands_.size());
    if (has_mixed_weights(std::span(seats).subspan(first_pooled_))) {
      weights_ = std::make_unique<Pools<WeighingPool>>();
    }
  }

  void play(CardSet rest_of_board, Tally& tally) {
    engine_.evaluator.rank_hands(portion_.table.board | rest_of_board, holes_, ranks_);
    tally.counters.hands_ranked += holes_.size();

    levels_.sort(ranks_);
    for (std::size_t level = 0; level < levels_.size(); ++level) {
      const std::span<const std::uint16_t> equals = levels_[level];
      pool(equals, counts_->up_to, weights_ ? &weights_->up_to : nullptr);
      for (const std::uint16_t hand : equals) {
        lead_with(hand, rest_of_board, tally);
      }
      pool(equals, counts_->below, weights_ ? &weights_->below : nullptr);
    }

    empty(*counts_);
    if (weights_) {
      empty(*weights_);
    }
  }

 private:
  Lead lead_of(std::size_t leader) const {
    const std::vector<Seat>& seats = portion_.table.seats;
    Lead lead;
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
      if (seat != leader) {
        lead.dealt.push_back(seat);
      }
    }

    lead.weight_of_a_pair = 1;
    for (std::size_t& rival : lead.rivals) {
      rival = lead.dealt.back() - first_pooled_;
      lead.weight_of_a_pair *= as_share(seats[lead.dealt.back()].weights.front());
      lead.dealt.pop_back();
    }
    for (const std::size_t seat : lead.dealt) {
      lead.dealt_seats.push_back(seats[seat]);
    }
    return lead;
  }

  void pool(std::span<const std::uint16_t> indexes, CountingPool& counts, WeighingPool* weights) {
    for (const std::uint16_t index : indexes) {
      if (const Hand& hand = hands_[index]; hand.seat >= first_pooled_) {
        counts.add(hand.seat - first_pooled_, hand.cards, 1);
        if (weights != nullptr) {
          weights->add(hand.seat - first_pooled_, hand.cards, hand.weight);
        }
      }
    }
  }

  template <class Pool>
  void empty(Pools<Pool>& pools) const {
    for (Pool* const pool : {&pools.below, &pools.up_to}) {
      for (const Hand& hand : std::span(hands_).subspan(first_hands_[first_pooled_])) {
        pool->forget(hand.seat - first_pooled_, hand.cards);
      }
      pool->restart();
    }
  }

  void lead_with(std::size_t leader, CardSet rest_of_board, Tally& tally) {
    const Hand& hand = hands_[leader];
    const Lead& lead = leads_[hand.seat];
    PartialDeal alone{.weight = as_share(hand.weight)};
    alone.take(hand.cards);
    if (lead.dealt.empty()) {
      count(hand.seat, alone, tally);
      return;
    }

    walks_[hand.seat].for_each(
        rest_of_board | holes_[leader], [&](const Picks& picks, double weight) {
          PartialDeal deal = alone;
          deal.weight *= weight;
          for (std::size_t place = 0; place < lead.dealt.size(); ++place) {
            const std::size_t other = first_hands_[lead.dealt[place]] + picks[place];
            if (ranks_[other] > ranks_[leader]) {
              return;
            }

            const bool ties = ranks_[other] == ranks_[leader];
            deal.leaders += ties ? 1 : 0;
            deal.is_first = deal.is_first && (!ties || other >= leader);
            deal.take(hands_[other].cards);
          }
          count(hand.seat, deal, tally);
        });
  }

  void count(std::size_t seat, const PartialDeal& deal, Tally& tally) const {
    const Lead& lead = leads_[seat];
    const std::span<const std::uint8_t> gone(deal.cards.data(), deal.card_count);
    const ByTies<std::int32_t> counts = counts_->split(lead.rivals, gone);
    const auto weights = weights_ ? weights_->split(lead.rivals, gone) : ByTies<__uint128_t>{};

    // The rivals that would come before the leader in a tie, as bits of an index.
    const unsigned earlier = (first_pooled_ + lead.rivals[0] < seat ? 1 : 0) +
                             (first_pooled_ + lead.rivals[1] < seat ? 2 : 0);
    for (unsigned ties = 0; ties < counts.size(); ++ties) {
      const double weight = weights_
                                ? static_cast<double>(weights[ties]) * as_share(1) * as_share(1)
                                : counts[ties] * lead.weight_of_a_pair;
      const Amount pots{static_cast<std::uint64_t>(counts[ties]), deal.weight * weight};

      tally.seats[seat].add(pots, deal.leaders + static_cast<int>((ties + 1) / 2));
      if (deal.is_first && (ties & earlier) == 0) {
        tally.total += pots;
      }
    }
    ++tally.counters.counts;
  }

  const Engine& engine_;
  const Portion& portion_;
  std::size_t first_pooled_;
  std::vector<Lead> leads_;
  std::vector<DealWalk> walks_;

  // The hands of all seats, one seat after another.
  std::array<std::size_t, most_players> first_hands_{};
  std::vector<Hand> hands_;
  std::vector<CardSet> holes_;
  std::vector<Rank> ranks_;

  RankLevels levels_;
  std::unique_ptr<Pools<CountingPool>> counts_ = std::make_unique<Pools<CountingPool>>();
  std::unique_ptr<Pools<WeighingPool>> weights_;
};

}  // namespace

Tally play_by_leader(const Engine& engine, const Portion& portion) {
  LeaderPlayer player(engine, portion);

  Tally tally;
  for (const CardSet board : portion.boards) {
    player.play(board, tally);
  }
  return tally;
}

}  // namespace perflab::poker
