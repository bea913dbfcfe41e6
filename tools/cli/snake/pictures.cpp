#include "cli/snake/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/common/terminal.hpp"
#include "common/text.hpp"
#include "snake/drawing.hpp"

namespace perflab::cli {
namespace {

using Cast = std::span<const snake::Snake>;

constexpr int page_columns = 80;
constexpr int gap_columns = 3;

// Wide enough for a caption such as "B right: head-to-head".
constexpr int least_panel_columns = 22;

std::string caption_of(const snake::PlayedTurn& turn, std::size_t seat, Cast cast) {
  const snake::Snake& mover = turn.snakes[seat];
  std::string caption = fmt::format("{} {}", letter_of(mover, cast), name_of(turn.moves[seat]));
  for (const snake::Elimination& out : turn.step.eliminations) {
    if (out.snake.id == mover.id) {
      caption += fmt::format(": {}", name_of(out.cause));
    }
  }
  return caption;
}

// Its rows, all of one width.
std::vector<std::string> panel_of(const snake::PlayedTurn& turn, Cast cast, int columns) {
  const snake::Position& position = turn.step.position;

  std::vector<std::string> rows{fmt::format("Turn {:<{}}", position.turn, columns - 5)};
  for (const std::string& row : draw_board(position, cast, takes_color(stdout))) {
    rows.push_back(row + std::string(columns - (2 * position.width), ' '));
  }
  for (std::size_t seat = 0; seat < cast.size(); ++seat) {
    const std::string caption = seat < turn.moves.size() ? caption_of(turn, seat, cast) : "";
    rows.push_back(fmt::format("{:<{}}", caption, columns));
  }
  return rows;
}

// Leaves out the rows that are blank.
std::string as_lines(const std::vector<std::string>& rows) {
  std::string text;
  for (const std::string& row : rows) {
    if (const std::size_t last = row.find_last_not_of(' '); last != std::string::npos) {
      text += row.substr(0, last + 1) + "\n";
    }
  }
  return text;
}

}  // namespace

std::string picture_of(const snake::Position& position, Cast cast) {
  std::string text = fmt::format("Turn {}\n", position.turn);
  text += as_lines(draw_board(position, cast, takes_color(stdout)));
  for (const snake::Snake& each : position.snakes) {
    text += fmt::format("{}: {}, length {}, health {}\n", letter_of(each, cast),
                        quote(each.name.empty() ? each.id : each.name), each.length(), each.health);
  }
  return text;
}

std::string eliminations_of(const snake::Step& step, Cast cast) {
  std::string text;
  for (const snake::Elimination& out : step.eliminations) {
    text += fmt::format("{} is out: {}\n", letter_of(out.snake, cast), name_of(out.cause));
  }
  return text;
}

std::string picture_of(std::span<const snake::PlayedTurn> turns, Cast cast) {
  std::string text;
  while (!turns.empty()) {
    const int columns =
        std::max(2 * turns[0].step.position.width, least_panel_columns) + gap_columns;
    const std::size_t count = std::min<std::size_t>(page_columns / columns, turns.size());

    std::vector<std::string> rows;
    for (const snake::PlayedTurn& turn : turns.first(count)) {
      const std::vector<std::string> panel = panel_of(turn, cast, columns);
      rows.resize(panel.size());
      std::ranges::transform(rows, panel, rows.begin(), std::plus());
    }
    text += fmt::format("\n{}", as_lines(rows));
    turns = turns.subspan(count);
  }
  return text;
}

}  // namespace perflab::cli
