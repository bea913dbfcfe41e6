#include "snake/arena/referee.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "common/error.hpp"

namespace perflab::snake {
namespace {

constexpr int start_length = 3;

// Unlike std::shuffle, it gives the same order with every library.
void shuffle(std::span<Point> points, Random& random) {
  for (std::size_t left = points.size(); left > 1; --left) {
    std::swap(points[left - 1], points[random.below(left)]);
  }
}

Point center_of(const Position& position) {
  return {(position.width - 1) / 2, (position.height - 1) / 2};
}

constexpr int starts_in_a_ring = 8;

// The corners and the middles of the sides, this far from the edge.
std::array<Point, starts_in_a_ring> ring_of_starts(const Position& position, int inset,
                                                   Random& random) {
  const auto [x, y] = center_of(position);
  const int right = position.width - 1 - inset;
  const int top = position.height - 1 - inset;

  std::array<Point, starts_in_a_ring> squares{{{inset, inset},
                                               {inset, top},
                                               {right, inset},
                                               {right, top},
                                               {inset, y},
                                               {x, inset},
                                               {x, top},
                                               {right, y}}};
  shuffle(std::span(squares).first(4), random);
  shuffle(std::span(squares).last(4), random);
  if (random.below(2) == 0) {
    std::ranges::reverse(squares);
  }
  return squares;
}

// Diagonally next to the head, on the edge of the board but not in a corner.
void add_start_food(Position& position, Point head, Random& random) {
  std::vector<Point> squares;
  for (const Point step : {Point{-1, -1}, Point{-1, 1}, Point{1, -1}, Point{1, 1}}) {
    const Point square{head.x + step.x, head.y + step.y};
    const bool is_at_side = square.x == 0 || square.x == position.width - 1;
    const bool is_at_end = square.y == 0 || square.y == position.height - 1;
    if (is_at_side != is_at_end && std::ranges::count(position.food, square) == 0) {
      squares.push_back(square);
    }
  }
  if (!squares.empty()) {
    position.food.push_back(squares[random.below(squares.size())]);
  }
}

// Food does not spawn next to a head.
std::vector<Point> squares_for_food(const Position& position) {
  std::vector<bool> taken(position.squares());
  const auto take = [&](Point point) {
    if (position.contains(point)) {
      taken[position.index_of(point)] = true;
    }
  };

  std::ranges::for_each(position.food, take);
  for (const Snake& snake : position.snakes) {
    std::ranges::for_each(snake.body, take);
    for (const Move move : all_moves) {
      take(position.neighbor(snake.head(), move));
    }
  }

  std::vector<Point> squares;
  for (int index = 0; index < position.squares(); ++index) {
    if (!taken[index]) {
      squares.push_back(position.point_at(index));
    }
  }
  return squares;
}

void spawn_food(Position& position, Random& random) {
  const Rules& rules = position.rules;
  const std::int64_t missing = rules.minimum_food - std::ssize(position.food);
  const bool is_lucky = static_cast<int>(random.below(100)) < rules.food_chance_percent;
  if (missing <= 0 && !is_lucky) {
    return;
  }

  std::vector<Point> squares = squares_for_food(position);
  shuffle(squares, random);
  squares.resize(std::min<std::size_t>(squares.size(), std::max<std::int64_t>(missing, 1)));
  position.food.insert(position.food.end(), squares.begin(), squares.end());
}

// The safe squares that lie furthest towards one side become hazards.
void shrink(Position& position, Random& random) {
  std::vector<bool> is_hazard(position.squares());
  for (const Point hazard : position.hazards) {
    if (position.contains(hazard)) {
      is_hazard[position.index_of(hazard)] = true;
    }
  }

  const std::uint64_t side = random.below(4);
  const auto inwards = [&](Point point) {
    return std::array{point.x, max_side - point.x, point.y, max_side - point.y}.at(side);
  };

  std::vector<Point> safe;
  int outermost = max_side;
  for (int index = 0; index < position.squares(); ++index) {
    if (!is_hazard[index]) {
      safe.push_back(position.point_at(index));
      outermost = std::min(outermost, inwards(safe.back()));
    }
  }
  std::ranges::copy_if(safe, std::back_inserter(position.hazards),
                       [&](Point point) { return inwards(point) == outermost; });
}

}  // namespace

Position start_game(const Setting& setting, Random& random) {
  const auto [shorter, longer] = std::minmax(setting.width, setting.height);
  if (shorter < min_start_side || longer > max_side) {
    throw InputError(fmt::format("a new game's sides must be from {} to {}, not {}x{}",
                                 min_start_side, max_side, setting.width, setting.height));
  }
  if (setting.snakes < 1 || setting.snakes > max_snakes) {
    throw InputError(fmt::format("a game has 1 to {} snakes, not {}", max_snakes, setting.snakes));
  }
  if (setting.snakes > starts_in_a_ring && shorter < min_crowd_side) {
    throw InputError(fmt::format("a new game of over {} snakes needs sides of at least {}",
                                 starts_in_a_ring, min_crowd_side));
  }

  Position position{.rules = setting.rules, .width = setting.width, .height = setting.height};
  std::array<Point, starts_in_a_ring> ring;
  for (int seat = 0; seat < setting.snakes; ++seat) {
    if (seat % starts_in_a_ring == 0) {
      ring = ring_of_starts(position, seat == 0 ? 1 : 3, random);
    }

    const Point square = ring.at(seat % starts_in_a_ring);
    const std::string id(1, static_cast<char>('a' + seat));
    position.snakes.push_back({.id = id, .body = std::vector(start_length, square), .name = id});
    add_start_food(position, square, random);
  }

  position.food.push_back(center_of(position));
  if (position.rules.constricts) {
    position.food.clear();
  }
  return position;
}

void play_chance(Position& position, Random& random) {
  const Rules& rules = position.rules;
  if (!rules.constricts) {
    spawn_food(position, random);
  }
  if (rules.shrinks && rules.turns_between_shrinks > 0 &&
      position.turn % rules.turns_between_shrinks == 0) {
    shrink(position, random);
  }
}

void play_chance_of_turn(Position& position, std::uint64_t seed) {
  Random random(Random(seed).skipping(position.turn).next());
  play_chance(position, random);
}

}  // namespace perflab::snake
