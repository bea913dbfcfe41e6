#include "reference.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace perflab::poker {
namespace reference {
namespace {

// Card indices, in rising order.
using Five = std::array<int, 5>;

// Of two hands, the one with the greater value wins.
struct Value {
  Category category;
  std::array<int, 5> faces;  // The most numerous first, and then the highest.

  auto operator<=>(const Value&) const = default;
};

Category category_by_copies(int of_first, int of_fourth, int of_third) {
  switch (of_first) {
    case 4:
      return Category::quads;
    case 3:
      return of_fourth == 2 ? Category::full_house : Category::trips;
    case 2:
      return of_third == 2 ? Category::two_pair : Category::pair;
    default:
      return Category::high_card;
  }
}

Value value_of(const Five& five) {
  std::array<int, 5> faces{};
  std::array<int, face_count> copies{};
  bool is_flush = true;
  for (std::size_t place = 0; place < five.size(); ++place) {
    faces[place] = Card::at(five[place]).face;
    ++copies[faces[place]];
    is_flush = is_flush && Card::at(five[place]).suit == Card::at(five[0]).suit;
  }

  std::ranges::sort(faces, std::greater(), [&](int face) { return std::pair(copies[face], face); });
  if (faces == std::array{ace, 3, 2, 1, 0}) {
    faces = {3, 2, 1, 0, -1};
  }

  const bool is_straight = faces[0] - faces[4] == 4 && copies[faces[0]] == 1;
  if (is_straight) {
    return {is_flush ? Category::straight_flush : Category::straight, faces};
  }
  if (is_flush) {
    return {Category::flush, faces};
  }
  return {category_by_copies(copies[faces[0]], copies[faces[3]], copies[faces[2]]), faces};
}

// Calls visit(five) for each five of the first `size` cards.
template <class Cards, class Visit>
void for_each_five(const Cards& cards, std::size_t size, const Visit& visit) {
  for (std::size_t fifth = 0; fifth < size; ++fifth) {
    for (std::size_t fourth = 0; fourth < fifth; ++fourth) {
      for (std::size_t third = 0; third < fourth; ++third) {
        for (std::size_t second = 0; second < third; ++second) {
          for (std::size_t first = 0; first < second; ++first) {
            visit(Five{cards[first], cards[second], cards[third], cards[fourth], cards[fifth]});
          }
        }
      }
    }
  }
}

// Where for_each_five() comes to these five of the deck.
std::size_t place_of(const Five& five) {
  return choose(five[0], 1) + choose(five[1], 2) + choose(five[2], 3) + choose(five[3], 4) +
         choose(five[4], 5);
}

std::array<int, deck_size> indices_of(CardSet cards) {
  std::array<int, deck_size> indices{};
  for (int index = 0, found = 0; index < deck_size; ++index) {
    if (cards.overlaps(CardSet(Card::at(index)))) {
      indices[found++] = index;
    }
  }
  return indices;
}

// A rank is the place of a hand's value among all values.
std::vector<Rank> rank_every_five() {
  std::vector<Value> values;
  for_each_five(indices_of(CardSet::deck()), deck_size,
                [&](const Five& five) { values.push_back(value_of(five)); });

  std::map<Value, Rank> rank_of_value;
  for (const Value& value : std::set(values.begin(), values.end())) {
    rank_of_value.emplace(value, rank_of_value.size() + 1);
  }

  std::vector<Rank> ranks(values.size());
  std::ranges::transform(values, ranks.begin(), [&](Value value) { return rank_of_value[value]; });
  return ranks;
}

class EveryShowdown {
 public:
  explicit EveryShowdown(const Problem& problem) : problem_(problem) {
    sums_.players.resize(problem.ranges.size());
    deal(problem.board | problem.dead, 1);
  }

  Equity equity() const {
    Equity equity = sums_;
    for (PlayerEquity& player : equity.players) {
      player.win_chance /= total_weight_;
      player.tie_chance /= total_weight_;
      player.equity /= total_weight_;
    }
    return equity;
  }

 private:
  void deal(CardSet used, double weight) {
    if (holes_.size() == problem_.ranges.size()) {
      for (const CardSet rest : subsets(CardSet::deck().without(used), 5 - problem_.board.size())) {
        show_down(problem_.board | rest, weight);
      }
      return;
    }

    for (const auto& [hole, its_weight] : problem_.ranges[holes_.size()].weights) {
      if (!hole.overlaps(used)) {
        holes_.push_back(hole);
        deal(used | hole, weight * as_share(its_weight));
        holes_.pop_back();
      }
    }
  }

  void show_down(CardSet board, double weight) {
    std::vector<Rank> ranks(holes_.size());
    std::ranges::transform(holes_, ranks.begin(), [=](CardSet hole) { return rank(hole | board); });
    const Rank best = std::ranges::max(ranks);
    const auto sharers = static_cast<double>(std::ranges::count(ranks, best));

    ++sums_.total;
    total_weight_ += weight;
    for (std::size_t index = 0; index < ranks.size(); ++index) {
      PlayerEquity& player = sums_.players[index];
      if (ranks[index] == best) {
        ++(sharers == 1 ? player.wins : player.ties);
        (sharers == 1 ? player.win_chance : player.tie_chance) += weight;
        player.equity += weight / sharers;
      }
    }
  }

  const Problem& problem_;
  std::vector<CardSet> holes_;
  Equity sums_;
  double total_weight_ = 0;
};

}  // namespace

Rank rank(CardSet hand) {
  static const std::vector<Rank> ranks = rank_every_five();

  Rank best = no_rank;
  for_each_five(indices_of(hand), hand.size(),
                [&](const Five& five) { best = std::max(best, ranks[place_of(five)]); });
  return best;
}

Category category(CardSet five) {
  Five indices{};
  std::ranges::copy_n(indices_of(five).begin(), indices.size(), indices.begin());
  return value_of(indices).category;
}

Equity equity(const Problem& problem) { return EveryShowdown(problem).equity(); }

std::vector<CardSet> subsets(CardSet deck, int size) {
  if (size == 0) {
    return {CardSet()};
  }

  std::vector<CardSet> found;
  for (; deck.size() >= size; deck = deck.without_first()) {
    for (const CardSet rest : subsets(deck.without_first(), size - 1)) {
      found.push_back(rest | CardSet(deck.first()));
    }
  }
  return found;
}

}  // namespace reference

CardSet draw_cards(Random& random, CardSet deck, int count) {
  CardSet drawn;
  while (drawn.size() < count) {
    drawn |= deck & CardSet(Card::at(static_cast<int>(random.below(deck_size))));
  }
  return drawn;
}

Problem problem_of(const std::vector<std::string>& ranges, std::string_view board,
                   std::string_view dead) {
  Problem problem{.ranges = {}, .board = parse_cards(board), .dead = parse_cards(dead)};
  for (const std::string& text : ranges) {
    problem.ranges.push_back(parse_range(text));
  }
  return problem;
}

}  // namespace perflab::poker
