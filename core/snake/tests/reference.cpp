#include "snake/tests/reference.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <optional>
#include <set>

#include "snake/arena/referee.hpp"
#include "snake/arena/simple_players.hpp"
#include "snake/search/evaluation.hpp"

namespace perflab::snake::reference {
namespace {

using MoveLists = std::vector<std::vector<Move>>;

bool holds(std::span<const Point> points, Point point) {
  return std::ranges::find(points, point) != points.end();
}

std::span<const Point> behind_head(const Snake& snake) { return std::span(snake.body).subspan(1); }

Point moved(const Position& position, Point point, Move move) {
  point.x += static_cast<int>(move == Move::right) - static_cast<int>(move == Move::left);
  point.y += static_cast<int>(move == Move::up) - static_cast<int>(move == Move::down);
  if (position.rules.wraps) {
    point.x = (point.x + position.width) % position.width;
    point.y = (point.y + position.height) % position.height;
  }
  return point;
}

// Movement, hunger, hazards and feeding. It gives the cause if the snake is out before collisions.
std::optional<Cause> move_and_feed(const Position& position, Snake& snake, Move move) {
  snake.body.insert(snake.body.begin(), moved(position, snake.head(), move));
  snake.body.pop_back();
  snake.health -= 1;
  if (!position.contains(snake.head())) {
    return Cause::wall;
  }

  if (holds(position.food, snake.head())) {
    snake.health = full_health;
    snake.body.push_back(snake.body.back());
    return std::nullopt;
  }

  for (const Point hazard : position.hazards) {
    if (hazard == snake.head() && position.rules.hazard_damage != 0) {
      snake.health = std::clamp(snake.health - position.rules.hazard_damage, 0, full_health);
      if (snake.health == 0) {
        return Cause::hazard;
      }
    }
  }
  return snake.health == 0 ? std::optional(Cause::starvation) : std::nullopt;
}

std::optional<Cause> collision_of(const Snake& snake, const std::vector<Snake>& present) {
  if (holds(behind_head(snake), snake.head())) {
    return Cause::own_body;
  }
  for (const Snake& other : present) {
    if (holds(behind_head(other), snake.head())) {
      return Cause::other_body;
    }
  }
  for (const Snake& other : present) {
    if (other.id != snake.id && other.head() == snake.head() && other.length() >= snake.length()) {
      return Cause::head_to_head;
    }
  }
  return std::nullopt;
}

MoveLists product_of(const MoveLists& lists) {
  MoveLists joints(1);
  for (const std::vector<Move>& list : lists) {
    MoveLists longer;
    for (const std::vector<Move>& joint : joints) {
      for (const Move move : list) {
        longer.push_back(joint);
        longer.back().push_back(move);
      }
    }
    joints = longer;
  }
  return joints;
}

void walk_from(const Position& position, int ply, int depth, bool turns_back, WalkCounts& counts) {
  MoveLists lists;
  for (const Snake& snake : position.snakes) {
    const bool has_moved = snake.length() > 1 && snake.body[1] != snake.head();
    lists.emplace_back(all_moves.begin(), all_moves.end());
    std::erase_if(lists.back(), [&](Move move) {
      const Point target = moved(position, snake.head(), move);
      return !turns_back && (has_moved ? target == snake.body[1] : move == Move::down);
    });
  }

  for (const std::vector<Move>& moves : product_of(lists)) {
    const Position next = step(position, moves).position;
    ++counts.nodes;
    if (!next.is_over()) {
      ++counts.going_on.at(ply);
      if (ply < depth) {
        walk_from(next, ply + 1, depth, turns_back, counts);
      }
    }
  }
}

int cost_of(const Position& position, Point square) {
  const auto stacked = static_cast<int>(std::ranges::count(position.hazards, square));
  return 1 + (stacked * position.rules.hazard_damage);
}

// The step of the flood from which each square may be entered.
std::vector<int> opening_steps(const Position& position) {
  constexpr int never = std::numeric_limits<int>::max();

  std::vector<int> steps(position.squares());
  for (int index = 0; index < position.squares(); ++index) {
    const Point square = position.point_at(index);
    const bool kills = cost_of(position, square) >= full_health && !holds(position.food, square);
    steps[index] = kills ? never : 0;
  }
  for (const Snake& snake : position.snakes) {
    for (int segment = snake.length() - 1; segment >= 0; --segment) {
      const bool stays = position.rules.constricts || segment == 0;
      steps[position.index_of(snake.body[segment])] = stays ? never : snake.length() - segment;
    }
  }
  return steps;
}

std::vector<Territory> territories_of(const Position& position) {
  std::vector<int> opens = opening_steps(position);
  std::vector<Territory> territories(position.seats());
  std::set<std::pair<int, int>> fronts;
  for (int seat = 0; seat < position.seats(); ++seat) {
    fronts.emplace(seat, position.index_of(position.snakes[seat].head()));
  }

  for (int step = 1; !fronts.empty(); ++step) {
    std::set<std::pair<int, int>> arrivals;
    std::map<int, int> longest;
    for (const auto& [seat, index] : fronts) {
      for (const Move move : all_moves) {
        const Point next = moved(position, position.point_at(index), move);
        if (position.contains(next) && opens[position.index_of(next)] <= step) {
          arrivals.emplace(seat, position.index_of(next));
          int& length = longest[position.index_of(next)];
          length = std::max(length, position.snakes[seat].length());
        }
      }
    }

    fronts.clear();
    for (const auto& [seat, index] : arrivals) {
      opens[index] = std::numeric_limits<int>::max();
      if (position.snakes[seat].length() == longest[index]) {
        fronts.emplace(seat, index);
        Territory& own = territories[seat];
        own.squares += 1;
        own.hazards += static_cast<int>(cost_of(position, position.point_at(index)) > 1);
        const bool has_food = holds(position.food, position.point_at(index));
        own.food_distance = std::min(own.food_distance, has_food ? step : far_food);
      }
    }
  }
  return territories;
}

MoveLists candidates_of(const Position& position) {
  MoveLists fed(position.seats());
  std::vector<Point> obstacles;
  for (int seat = 0; seat < position.seats(); ++seat) {
    const Snake& snake = position.snakes[seat];
    std::ranges::copy_if(all_moves, std::back_inserter(fed[seat]), [&](Move move) {
      Snake copy = snake;
      return !move_and_feed(position, copy, move);
    });
    if (!fed[seat].empty()) {
      obstacles.insert(obstacles.end(), snake.body.begin(), snake.body.end() - 1);
    }
  }

  MoveLists lists = fed;
  for (int seat = 0; seat < position.seats(); ++seat) {
    std::erase_if(lists[seat], [&](Move move) {
      return holds(obstacles, moved(position, position.snakes[seat].head(), move));
    });
    if (lists[seat].empty()) {
      lists[seat] = {fed[seat].empty() ? Move::up : fed[seat].front()};
    }
  }
  return lists;
}

struct Minimax {
  const Position& start;
  int seat;
  int depth;
  bool tries_all;

  int from(const Position& position, int ply, std::optional<Move> forced = {}) const {
    const std::optional<int> own = position.seat_of(start.snakes[seat].id);
    const bool has_won = position.seats() == 1 && start.seats() > 1 && !start.rules.solo;
    if (!own || has_won || ply == depth) {
      return score(start, seat, position, ply);
    }

    const MoveLists every(position.seats(), {all_moves.begin(), all_moves.end()});
    MoveLists lists = tries_all ? every : candidates_of(position);
    const std::vector<Move> own_moves = forced ? std::vector{*forced} : lists[*own];

    int best = std::numeric_limits<int>::min();
    for (const Move move : own_moves) {
      lists[*own] = {move};
      int worst = std::numeric_limits<int>::max();
      for (const std::vector<Move>& moves : product_of(lists)) {
        worst = std::min(worst, from(step(position, moves).position, ply + 1));
      }
      best = std::max(best, worst);
    }
    return best;
  }
};

Point random_point(const Position& position, Random& random) {
  return position.point_at(static_cast<int>(random.below(position.squares())));
}

int between(int least, int most, Random& random) {
  return least + static_cast<int>(random.below(most - least + 1));
}

}  // namespace

Step step(const Position& position, const std::vector<Move>& moves) {
  std::vector<Snake> snakes = position.snakes;
  std::vector<std::optional<Cause>> causes(snakes.size());
  std::vector<Snake> present;
  Step result{.position = position};
  for (std::size_t seat = 0; seat < snakes.size(); ++seat) {
    causes[seat] = move_and_feed(position, snakes[seat], moves[seat]);
    std::erase(result.position.food, snakes[seat].head());
    if (!causes[seat]) {
      present.push_back(snakes[seat]);
    }
  }

  result.position.turn += 1;
  result.position.snakes.clear();
  for (std::size_t seat = 0; seat < snakes.size(); ++seat) {
    if (const auto cause = causes[seat] ? causes[seat] : collision_of(snakes[seat], present)) {
      result.eliminations.push_back({snakes[seat], *cause});
    } else {
      result.position.snakes.push_back(snakes[seat]);
    }
  }

  if (position.rules.constricts) {
    result.position.food.clear();
    for (Snake& snake : result.position.snakes) {
      snake.health = full_health;
      if (snake.length() == 1 || snake.body.back() != snake.body[snake.length() - 2]) {
        snake.body.push_back(snake.body.back());
      }
    }
  }
  return result;
}

WalkCounts walk(const Position& position, int depth, bool turns_back) {
  WalkCounts counts;
  if (!position.is_over()) {
    walk_from(position, 1, depth, turns_back, counts);
  }
  return counts;
}

int value(const Position& position, int seat, int depth, bool tries_all,
          std::optional<Move> first_move) {
  return Minimax{position, seat, depth, tries_all}.from(position, 0, first_move);
}

int score(const Position& start, int seat, const Position& position, int plies) {
  const bool is_solo = start.rules.solo || start.seats() == 1;
  const std::optional<int> own = position.seat_of(start.snakes[seat].id);
  if (!own) {
    return (position.snakes.empty() && !is_solo ? draw_score : loss_score) + plies;
  }
  if (position.seats() == 1 && !is_solo) {
    return win_score - plies;
  }

  const std::vector<Territory> territories = territories_of(position);
  std::vector<int> values;
  values.reserve(position.snakes.size());
  for (const Snake& snake : position.snakes) {
    values.push_back(evaluate(territories[values.size()], snake.length(), snake.health, !is_solo));
  }
  const int ours = values[*own];
  values.erase(values.begin() + *own);
  return is_solo ? ours
                 : ours - std::ranges::max(values) - (elimination_bonus * (position.seats() - 2));
}

Position random_start(Random& random, int most_snakes) {
  const bool is_duel = random.below(4) == 0;
  const int longest_side = random.below(4) == 0 ? max_side : 11;

  Position position;
  position.rules = {.wraps = random.below(3) == 0,
                    .constricts = random.below(5) == 0,
                    .shrinks = random.below(5) == 0,
                    .solo = !is_duel && random.below(6) == 0,
                    .hazard_damage = std::array{14, 14, 0, 1, 49, 100, -7}.at(random.below(7)),
                    .food_chance_percent = between(0, 60, random),
                    .turns_between_shrinks = between(2, 25, random)};
  position.width = is_duel ? 11 : between(1, longest_side, random);
  position.height = is_duel ? 11 : between(2, longest_side, random);

  const int snakes = std::min(is_duel ? 2 : between(1, most_snakes, random), position.squares());
  std::vector<Point> heads;
  while (position.seats() < snakes) {
    if (const Point head = random_point(position, random); !holds(heads, head)) {
      heads.push_back(head);
      position.snakes.push_back({.id = std::to_string(position.seats()),
                                 .health = between(1, random.below(3) == 0 ? 8 : 100, random),
                                 .body = std::vector(between(1, 12, random), head)});
    }
  }

  for (int count = between(0, position.squares() / 3, random); count > 0; --count) {
    if (const Point food = random_point(position, random); !holds(position.food, food)) {
      position.food.push_back(food);
    }
  }
  for (int count = between(-position.squares(), position.squares(), random); count > 0; --count) {
    position.hazards.push_back(random_point(position, random));
  }
  return position;
}

std::vector<Move> random_moves(const Position& position, Random& random) {
  std::vector<Move> moves(position.seats());
  for (int seat = 0; seat < position.seats(); ++seat) {
    const bool blunders = random.below(60) == 0;
    moves[seat] = blunders ? all_moves.at(random.below(4)) : random_move(position, seat, random);
  }
  return moves;
}

Position random_position(Random& random, int most_snakes) {
  Position position;
  while (position.is_over()) {
    position = random_start(random, most_snakes);
  }

  for (int turns = between(0, 40, random); turns > 0; --turns) {
    Position next = step(position, random_moves(position, random)).position;
    play_chance(next, random);
    position = next.is_over() ? position : next;
  }
  return position;
}

}  // namespace perflab::snake::reference
