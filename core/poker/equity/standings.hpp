// One seat's hands on one board, ready to be counted against any rank and any cards that are gone.
//
// The hands that need no card that is gone are all hands, less those with each such card, plus
// those made of two such cards, which were taken off twice.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "poker/equity/rank_levels.hpp"
#include "poker/equity/tally.hpp"

namespace perflab::poker {

// Some hands: their number in the upper bits, and the sum of their weights in the lower ones. One
// addition serves both, and is exact.
using Bundle = std::uint64_t;
inline constexpr int bundle_weight_bits = 44;

inline Amount as_amount(Bundle bundle, double factor) {
  const std::uint64_t weight = bundle % (Bundle{1} << bundle_weight_bits);
  return {bundle >> bundle_weight_bits, factor * as_share(weight)};
}

// The indices of a hand's two cards.
using CardPair = std::array<std::uint8_t, 2>;
std::vector<CardPair> card_pairs_of(const Seat& seat);

class Standings {
 public:
  struct Split {
    Bundle below;
    Bundle equal;
    Bundle above;
  };

  explicit Standings(const Seat& seat);

  // `own` has the rank of each of the seat's hands, and must outlive the calls of split().
  // `all` has those and every rank that will be asked about.
  void sort(std::span<const Rank> own, std::span<const Rank> all);

  Split split(Rank rank, std::span<const std::uint8_t> cards_gone) const {
    const Level& lower = levels_[level_of_[rank]];
    const Level& up_to = levels_[level_of_[rank] + 1];
    const Level& every = levels_.back();

    Bundle below = lower[any_card];
    Bundle not_above = up_to[any_card];
    Bundle all = every[any_card];
    for (std::size_t place = 0; place < cards_gone.size(); ++place) {
      const std::uint8_t card = cards_gone[place];
      below -= lower[card];
      not_above -= up_to[card];
      all -= every[card];

      for (const std::uint8_t earlier : cards_gone.first(place)) {
        const Hand& hand = hand_of_[card][earlier];
        below += own_[hand.index] < rank ? hand.bundle : 0;
        not_above += own_[hand.index] <= rank ? hand.bundle : 0;
        all += hand.bundle;
      }
    }
    return {below, not_above - below, all - not_above};
  }

 private:
  // The hands below one of the ranks that occur: those with each card, and then all of them.
  using Level = std::array<Bundle, deck_size + 1>;
  static constexpr std::size_t any_card = deck_size;

  // For two cards that are not in the range, the bundle is empty.
  struct Hand {
    Bundle bundle = 0;
    std::size_t index = 0;
  };

  std::vector<CardPair> pairs_;
  std::array<std::array<Hand, deck_size>, deck_size> hand_of_{};

  std::span<const Rank> own_;
  RankNumbers level_of_;
  std::vector<Level> levels_;
};

}  // namespace perflab::poker
