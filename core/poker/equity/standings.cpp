#include "poker/equity/standings.hpp"

namespace perflab::poker {

static_assert(choose(deck_size, 2) * full_weight < Bundle{1} << bundle_weight_bits);

std::vector<CardPair> card_pairs_of(const Seat& seat) {
  std::vector<CardPair> pairs;
  pairs.reserve(seat.holes.size());
  for (const CardSet hole : seat.holes) {
    pairs.push_back({static_cast<std::uint8_t>(hole.first().index()),
                     static_cast<std::uint8_t>(hole.without_first().first().index())});
  }
  return pairs;
}

Standings::Standings(const Seat& seat) : pairs_(card_pairs_of(seat)) {
  for (std::size_t index = 0; index < pairs_.size(); ++index) {
    const auto [one, other] = pairs_[index];
    const Hand hand{(Bundle{1} << bundle_weight_bits) + seat.weights[index], index};
    hand_of_[one][other] = hand;
    hand_of_[other][one] = hand;
  }
}

void Standings::sort(std::span<const Rank> own, std::span<const Rank> all) {
  own_ = own;

  // 1. Put each hand in the level above its own.
  levels_.assign(level_of_.assign(all) + 1, Level{});
  for (std::size_t index = 0; index < own.size(); ++index) {
    const auto [one, other] = pairs_[index];
    const Bundle bundle = own[index] == no_rank ? 0 : hand_of_[one][other].bundle;

    Level& level = levels_[level_of_[own[index]] + 1];
    level[one] += bundle;
    level[other] += bundle;
    level[any_card] += bundle;
  }

  // 2. Let each level hold those below it too.
  for (std::size_t level = 1; level < levels_.size(); ++level) {
    for (std::size_t card = 0; card <= any_card; ++card) {
      levels_[level][card] += levels_[level - 1][card];
    }
  }
}

}  // namespace perflab::poker
