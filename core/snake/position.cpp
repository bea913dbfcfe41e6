#include "snake/position.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/error.hpp"
#include "common/text.hpp"

namespace perflab::snake {
namespace {

std::string to_text(Point point) { return fmt::format("({}, {})", point.x, point.y); }

void check_range(std::string_view what, int value, int least, int most) {
  if (value < least || value > most) {
    throw InputError(fmt::format("{} is {}, and must be from {} to {}", what, value, least, most));
  }
}

void check_on_board(const Position& position, Point point, std::string_view what) {
  if (!position.contains(point)) {
    throw InputError(fmt::format("{} is at {}, off the {}x{} board", what, to_text(point),
                                 position.width, position.height));
  }
}

// Marks the snake's squares as taken.
void check_body(const Position& position, const Snake& snake, std::vector<bool>& taken) {
  const std::string who = fmt::format("snake {}", quote(snake.id));

  std::size_t distinct = snake.body.size();
  while (distinct > 1 && snake.body[distinct - 1] == snake.body[distinct - 2]) {
    --distinct;
  }

  for (std::size_t index = 0; index < distinct; ++index) {
    const Point segment = snake.body[index];
    check_on_board(position, segment, who);

    if (taken[position.index_of(segment)]) {
      throw InputError(fmt::format("{} lies on another segment at {}; only a tail may be repeated",
                                   who, to_text(segment)));
    }
    taken[position.index_of(segment)] = true;

    if (index > 0 && !position.move_between(segment, snake.body[index - 1])) {
      throw InputError(fmt::format("{} jumps from {} to {}; its segments must be neighbours", who,
                                   to_text(snake.body[index - 1]), to_text(segment)));
    }
  }
}

void check_snakes(const Position& position) {
  check_range("the number of snakes", position.seats(), 0, max_snakes);

  std::vector<bool> taken(position.squares());
  for (int seat = 0; seat < position.seats(); ++seat) {
    const Snake& snake = position.snakes[seat];
    if (position.seat_of(snake.id) != seat) {
      throw InputError(fmt::format("two snakes have the id {}", quote(snake.id)));
    }

    check_range(fmt::format("the health of {}", quote(snake.id)), snake.health, 1, full_health);
    check_range(fmt::format("the length of {}", quote(snake.id)), snake.length(), 1, max_length);
    check_body(position, snake, taken);
  }
}

void check_food(const Position& position) {
  std::vector<bool> taken(position.squares());
  for (const Point food : position.food) {
    check_on_board(position, food, "food");
    if (taken[position.index_of(food)]) {
      throw InputError(fmt::format("the food at {} is listed twice", to_text(food)));
    }
    taken[position.index_of(food)] = true;
  }
}

}  // namespace

std::string_view name_of(Move move) {
  constexpr std::array<std::string_view, 4> names{"up", "down", "left", "right"};
  return names.at(static_cast<std::size_t>(move));
}

Move parse_move(std::string_view text) {
  const std::string word = squeeze(text);
  for (const Move move : all_moves) {
    const std::string name = squeeze(name_of(move));
    if (word == name || word == name.substr(0, 1)) {
      return move;
    }
  }
  throw InputError(fmt::format("{} is not a move; choose up, down, left or right", quote(text)));
}

std::optional<Rules> rules_named(std::string_view name) {
  std::string word = squeeze(name);
  std::ranges::replace(word, '-', '_');

  const Rules rules{.wraps = word == "WRAPPED" || word == "WRAPPED_CONSTRICTOR",
                    .constricts = word == "CONSTRICTOR" || word == "WRAPPED_CONSTRICTOR",
                    .shrinks = word == "ROYALE",
                    .solo = word == "SOLO"};
  if (rules == Rules{} && word != "STANDARD") {
    return std::nullopt;
  }
  return rules;
}

Rules parse_ruleset(std::string_view name) {
  const std::optional<Rules> rules = rules_named(name);
  if (!rules) {
    throw InputError(
        fmt::format("there is no ruleset {}; choose from: {}", quote(name), ruleset_names));
  }
  return *rules;
}

Point Position::neighbor(Point from, Move move) const {
  constexpr std::array<Point, 4> steps{{{0, 1}, {0, -1}, {-1, 0}, {1, 0}}};
  const Point step = steps.at(static_cast<std::size_t>(move));

  const Point to{from.x + step.x, from.y + step.y};
  return rules.wraps ? Point{(to.x + width) % width, (to.y + height) % height} : to;
}

std::optional<Move> Position::move_between(Point from, Point to) const {
  for (const Move move : all_moves) {
    if (neighbor(from, move) == to) {
      return move;
    }
  }
  return std::nullopt;
}

std::optional<int> Position::seat_of(std::string_view id) const {
  const auto found = std::ranges::find(snakes, id, &Snake::id);
  if (found == snakes.end()) {
    return std::nullopt;
  }
  return static_cast<int>(found - snakes.begin());
}

void Position::check() const {
  check_range("the board's width", width, 1, max_side);
  check_range("the board's height", height, 1, max_side);
  check_range("the turn", turn, 0, max_turn);
  check_snakes(*this);
  check_food(*this);
}

}  // namespace perflab::snake
