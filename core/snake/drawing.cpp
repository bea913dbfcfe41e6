#include "snake/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace perflab::snake {
namespace {

// ANSI colours, in the order of the snakes' letters.
constexpr std::array colors{32, 31, 34, 33, 35, 36, 92, 91, 94, 93, 95, 96};

std::string mark_of(const Position& position, const Snake& snake, int segment, char letter) {
  constexpr std::array<const char*, 4> arrows{"^", "v", "<", ">"};
  if (segment == 0) {
    return {letter};
  }
  const auto move = position.move_between(snake.body[segment], snake.body[segment - 1]);
  return arrows.at(static_cast<std::size_t>(move.value_or(Move::up)));
}

}  // namespace

char letter_of(const Snake& snake, std::span<const Snake> cast) {
  return static_cast<char>('A' + (std::ranges::find(cast, snake.id, &Snake::id) - cast.begin()));
}

std::vector<std::string> draw_board(const Position& position, std::span<const Snake> cast,
                                    bool in_color) {
  std::vector<std::string> marks(position.squares(), ".");
  for (const Point hazard : position.hazards) {
    if (position.contains(hazard)) {
      marks[position.index_of(hazard)] = ":";
    }
  }
  for (const Point food : position.food) {
    marks[position.index_of(food)] = "*";
  }

  // From the tail, so that a repeated square shows the segment that is nearest the head.
  for (const Snake& snake : position.snakes) {
    const char letter = letter_of(snake, cast);
    const int color = colors.at((letter - 'A') % colors.size());
    for (int segment = snake.length() - 1; segment >= 0; --segment) {
      const std::string mark = mark_of(position, snake, segment, letter);
      marks[position.index_of(snake.body[segment])] =
          in_color ? fmt::format("\x1b[1;{}m{}\x1b[0m", color, mark) : mark;
    }
  }

  std::vector<std::string> rows;
  for (int y = position.height - 1; y >= 0; --y) {
    std::string row;
    for (int x = 0; x < position.width; ++x) {
      row += marks[position.index_of({x, y})] + " ";
    }
    rows.push_back(row);
  }
  return rows;
}

}  // namespace perflab::snake
