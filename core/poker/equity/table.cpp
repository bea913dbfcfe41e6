#include "poker/equity/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/error.hpp"
#include "common/text.hpp"
#include "poker/card_text.hpp"
#include "poker/kernels/showdown.hpp"

namespace perflab::poker {
namespace {

int cards_left_for_board(const Problem& problem) {
  const auto hole_cards = static_cast<int>(2 * problem.ranges.size());
  return deck_size - (problem.board | problem.dead).size() - hole_cards;
}

void validate_known_cards(const Problem& problem) {
  if (!(problem.board | problem.dead).without(CardSet::deck()).empty()) {
    throw InputError("the board or the dead cards have bits that are no cards");
  }
  if (problem.board.size() > board_size) {
    throw InputError(fmt::format("a board has at most 5 cards, not {}", problem.board.size()));
  }
  if (problem.board.overlaps(problem.dead)) {
    throw InputError(fmt::format("{} cannot be both on the board and dead; drop one",
                                 to_text(problem.board & problem.dead)));
  }
  if (problem.board.size() + cards_left_for_board(problem) < board_size) {
    throw InputError(
        fmt::format("{} dead cards leave too few for {} players and a board; drop some",
                    problem.dead.size(), problem.ranges.size()));
  }
}

void validate_ranges(const std::vector<Range>& ranges) {
  if (ranges.size() < 2 || ranges.size() > most_players) {
    throw InputError(fmt::format("equity needs 2 to 9 players, not {}; give each one hand or range",
                                 ranges.size()));
  }

  const auto is_sound = [](const auto& entry) {
    const auto [hole, weight] = entry;
    const bool is_two_cards = hole.size() == 2 && hole.without(CardSet::deck()).empty();
    return is_two_cards && 0 < weight && weight <= full_weight;
  };
  for (const Range& range : ranges) {
    if (range.weights.empty() || !std::ranges::all_of(range.weights, is_sound)) {
      throw InputError(
          fmt::format("the range {} must have pairs of cards, with weights from 1 to {}",
                      quote(range.text), full_weight));
    }
  }
}

// Narrows the players' ranges, and remembers why, to explain one that has nothing left.
class Narrowing {
 public:
  explicit Narrowing(const std::vector<Range>& ranges) : ranges_(ranges), causes_(ranges.size()) {}

  const Range& range(std::size_t player) const { return ranges_[player]; }

  // `holder` completes "... holds AsKs".
  void rule_out(std::size_t player, CardSet cards, const std::string& holder) {
    CardSet blockers;
    std::erase_if(ranges_[player].weights, [&](const auto& entry) {
      blockers |= entry.first & cards;
      return entry.first.overlaps(cards);
    });
    if (blockers.empty()) {
      return;
    }

    std::string& causes = causes_[player];
    causes +=
        fmt::format("{}{} holds {}", causes.empty() ? "" : " and ", holder, to_text(blockers));
    if (ranges_[player].weights.empty()) {
      throw InputError(fmt::format("player {} has nothing left of {}, since {}; change one of them",
                                   player + 1, quote(ranges_[player].text), causes));
    }
  }

  // The cards that all of a player's hands have are no other player's. Returns all such cards.
  CardSet rule_out_sure_cards() {
    CardSet sure;
    for (std::size_t player = 0; player < ranges_.size();) {
      const CardSet news = common_cards(ranges_[player]).without(sure);
      for (std::size_t other = 0; other < ranges_.size() && !news.empty(); ++other) {
        if (other != player) {
          rule_out(other, news, fmt::format("player {}", player + 1));
        }
      }

      sure |= news;
      player = news.empty() ? player + 1 : 0;
    }
    return sure;
  }

 private:
  static CardSet common_cards(const Range& range) {
    CardSet common = CardSet::deck();
    for (const auto& [hole, weight] : range.weights) {
      common = common & hole;
    }
    return common;
  }

  std::vector<Range> ranges_;
  std::vector<std::string> causes_;
};

bool treats_alike(const Seat& seat, int one, int other) {
  for (std::size_t index = 0; index < seat.holes.size(); ++index) {
    const CardSet image = with_suits_swapped(seat.holes[index], one, other);
    const auto found = std::ranges::lower_bound(seat.holes, image);

    const bool has_image = found != seat.holes.end() && *found == image;
    if (!has_image || seat.weights[found - seat.holes.begin()] != seat.weights[index]) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool has_mixed_weights(std::span<const Seat> seats) {
  return std::ranges::any_of(seats, [](const Seat& seat) {
    return std::ranges::min(seat.weights) != std::ranges::max(seat.weights);
  });
}

Table::Table(const Problem& problem) : board(problem.board) {
  validate_ranges(problem.ranges);
  validate_known_cards(problem);

  Narrowing narrowing(problem.ranges);
  for (std::size_t player = 0; player < problem.ranges.size(); ++player) {
    narrowing.rule_out(player, problem.board, "the board");
    narrowing.rule_out(player, problem.dead, "the list of dead cards");
  }
  const CardSet sure = narrowing.rule_out_sure_cards();

  deck = CardSet::deck().without(problem.board | problem.dead | sure);
  boards_per_deal = choose(cards_left_for_board(problem), cards_to_come());

  seats.resize(problem.ranges.size());
  for (std::size_t player = 0; player < seats.size(); ++player) {
    seats[player].player = player;
    for (const auto& [hole, weight] : narrowing.range(player).weights) {
      seats[player].holes.push_back(hole);
      seats[player].weights.push_back(weight);
    }
  }
  std::ranges::stable_sort(seats, {}, [](const Seat& seat) { return seat.holes.size(); });
}

Twins Table::twins() const {
  return find_twins([this](int one, int other) {
    const auto is_blind = [=](const Seat& seat) { return treats_alike(seat, one, other); };
    return board.faces(one) == board.faces(other) && deck.faces(one) == deck.faces(other) &&
           std::ranges::all_of(seats, is_blind);
  });
}

}  // namespace perflab::poker
