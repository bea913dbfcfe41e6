#include "snake/arena/simple_players.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace perflab::snake {
namespace {

// The squares that hold a body after the next move.
std::vector<bool> blocked_squares(const Position& position) {
  std::vector<bool> blocked(position.squares());
  for (const Snake& snake : position.snakes) {
    for (int segment = 0; segment + 1 < snake.length(); ++segment) {
      blocked[position.index_of(snake.body[segment])] = true;
    }
  }
  return blocked;
}

bool has_food(const Position& position, Point square) {
  return std::ranges::count(position.food, square) > 0;
}

std::vector<Move> safe_moves(const Position& position, const Snake& snake) {
  const std::vector<bool> blocked = blocked_squares(position);

  std::vector<Move> moves;
  for (const Move move : all_moves) {
    const Point target = position.neighbor(snake.head(), move);
    const std::int64_t cost =
        1 + (std::ranges::count(position.hazards, target) * position.rules.hazard_damage);
    if (position.contains(target) && !blocked[position.index_of(target)] &&
        (cost < snake.health || has_food(position, target))) {
      moves.push_back(move);
    }
  }
  return moves;
}

struct Room {
  int squares = 0;
  int food_distance = max_side * max_side;
};

Room flood_from(const Position& position, Point start) {
  std::vector<bool> blocked = blocked_squares(position);
  std::vector<std::pair<Point, int>> queue{{start, 0}};
  blocked[position.index_of(start)] = true;

  Room room;
  for (; room.squares < std::ssize(queue); ++room.squares) {
    const auto [square, distance] = queue[room.squares];
    if (has_food(position, square)) {
      room.food_distance = std::min(room.food_distance, distance);
    }
    for (const Move move : all_moves) {
      const Point next = position.neighbor(square, move);
      if (position.contains(next) && !blocked[position.index_of(next)]) {
        blocked[position.index_of(next)] = true;
        queue.emplace_back(next, distance + 1);
      }
    }
  }
  return room;
}

bool is_contested(const Position& position, const Snake& snake, Point square) {
  return std::ranges::any_of(position.snakes, [&](const Snake& rival) {
    return rival.id != snake.id && rival.length() >= snake.length() &&
           position.move_between(rival.head(), square);
  });
}

}  // namespace

Move random_move(const Position& position, int seat, Random& random) {
  const std::vector<Move> moves = safe_moves(position, position.snakes.at(seat));
  return moves.empty() ? Move::up : moves[random.below(moves.size())];
}

Move flood_fill_move(const Position& position, int seat, Random& random) {
  const Snake& snake = position.snakes.at(seat);

  Move best = Move::up;
  std::tuple<bool, bool, int, int, std::uint64_t> best_merit;
  for (const Move move : safe_moves(position, snake)) {
    const Point target = position.neighbor(snake.head(), move);
    const Room room = flood_from(position, target);
    const std::tuple merit{room.squares >= snake.length(), !is_contested(position, snake, target),
                           room.squares, -room.food_distance, random.next()};
    if (merit > best_merit) {
      best = move;
      best_merit = merit;
    }
  }
  return best;
}

}  // namespace perflab::snake
