#include "poker/census.hpp"

#include <algorithm>
#include <numeric>

#include "poker/engine.hpp"
#include "poker/hand.hpp"
#include "poker/suit_symmetry.hpp"

namespace perflab::poker {

std::uint64_t Census::hands() const {
  return std::reduce(hands_of_rank.begin(), hands_of_rank.end());
}

std::uint64_t Census::hands_of(Category category) const {
  const auto index = static_cast<std::size_t>(category);
  return std::reduce(hands_of_rank.begin() + first_ranks.at(index),
                     hands_of_rank.begin() + first_ranks.at(index + 1));
}

int Census::distinct() const {
  const auto occurs = [](std::uint64_t hands) { return hands > 0; };
  return static_cast<int>(std::ranges::count_if(hands_of_rank, occurs));
}

Census Engine::census(int size) const {
  validate_hand_size(size);

  constexpr std::size_t batch = 2048;
  std::array<CardSet, batch> hands;
  std::array<int, batch> images{};
  std::size_t waiting = 0;

  Census census;
  const auto count_waiting = [&] {
    std::array<Rank, batch> ranks{};
    evaluator.rank_hands(CardSet(), std::span(hands).first(waiting), ranks);
    for (std::size_t hand = 0; hand < waiting; ++hand) {
      census.hands_of_rank[ranks[hand]] += images[hand];
    }
    waiting = 0;
  };

  const SetClasses classes(CardSet::deck(), size, suit_symmetry ? all_twins : no_twins);
  classes.for_each([&](CardSet hand, int its_images) {
    hands[waiting] = hand;
    images[waiting] = its_images;
    if (++waiting == batch) {
      count_waiting();
    }
  });
  count_waiting();
  return census;
}

}  // namespace perflab::poker
