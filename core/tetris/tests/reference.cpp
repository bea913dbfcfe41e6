#include "tetris/tests/reference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace perflab::tetris::reference {
namespace {

// The box's corner, and the orientation.
using Pose = std::tuple<int, int, int>;

Cells cells_at(Piece piece, Pose pose) {
  const std::map<char, Rows> boxes{{'I', {"....", "XXXX", "....", "...."}},
                                   {'J', {"X..", "XXX", "..."}},
                                   {'L', {"..X", "XXX", "..."}},
                                   {'S', {".XX", "XX.", "..."}},
                                   {'Z', {"XX.", ".XX", "..."}},
                                   {'T', {".X.", "XXX", "..."}},
                                   {'O', {"XX", "XX"}}};
  const Rows& box = boxes.at(letter_of(piece));
  const auto side = static_cast<int>(box.size());

  Cells cells;
  for (int place = 0; place < side * side; ++place) {
    std::pair cell(place % side, side - 1 - (place / side));
    for (int turn = 0; turn < std::get<2>(pose); ++turn) {
      cell = {cell.second, side - 1 - cell.first};
    }
    if (box[place / side][place % side] == 'X') {
      cells.emplace(std::get<0>(pose) + cell.first, std::get<1>(pose) + cell.second);
    }
  }
  return cells;
}

bool fits(const Rows& rows, Piece piece, Pose pose) {
  static std::map<std::pair<Piece, int>, Cells> shapes;
  Cells& shape = shapes[{piece, std::get<2>(pose)}];
  if (shape.empty()) {
    shape = cells_at(piece, {0, 0, std::get<2>(pose)});
  }

  return std::ranges::all_of(shape, [&](const auto& cell) {
    const int x = cell.first + std::get<0>(pose);
    const int y = cell.second + std::get<1>(pose);
    return x >= 0 && x < width && y >= 0 && (y >= std::ssize(rows) || rows[y][x] == '_');
  });
}

std::vector<Pose> steps_from(const Rows& rows, Piece piece, const Movement& movement, Pose pose) {
  const auto [x, y, orientation] = pose;
  if (movement.drop() == Drop::hard) {
    return {{x, y - 1, orientation}};
  }

  std::vector<Pose> steps{
      {x, y - 1, orientation}, {x - 1, y, orientation}, {x + 1, y, orientation}};
  for (int turn = 0; turn < turn_count; ++turn) {
    for (const Point kick : movement.kicks()[index_of(piece)][turn][orientation]) {
      const Pose turned{x + kick.x, y + kick.y, (orientation + turn + 1) % 4};
      if (fits(rows, piece, turned)) {
        steps.push_back(turned);
        break;
      }
    }
  }
  return steps;
}

int deepest_kick(const PieceKicks& piece) {
  int depth = 0;
  for (const TurnKicks& turn : piece) {
    for (const Kicks& kicks : turn) {
      for (const Point kick : kicks) {
        depth = std::max(depth, -kick.y);
      }
    }
  }
  return depth;
}

struct Position {
  Rows rows;
  std::vector<int> first_rows;
  Tiling placed;

  void clear_lines() {
    for (std::size_t y = rows.size(); y-- > 0;) {
      if (rows[y].find('_') == std::string::npos) {
        rows.erase(rows.begin() + y);
        first_rows.erase(first_rows.begin() + y);
      }
    }
  }

  Position after(char piece, const Cells& cells) const {
    Position next = *this;
    Cells first_cells;
    for (const auto& [x, y] : cells) {
      next.rows[y][x] = 'X';
      first_cells.emplace(x, first_rows[y]);
    }
    next.placed.emplace(piece, first_cells);
    next.clear_lines();
    return next;
  }
};

class Player {
 public:
  Player(const Problem& problem, int height) : problem_(problem) {
    Position start{rows_of(problem.field, height), std::vector<int>(height), {}};
    std::iota(start.first_rows.begin(), start.first_rows.end(), 0);
    start.clear_lines();
    positions_[""] = {start};
  }

  const std::vector<Position>& after(const std::string& order) {
    if (!positions_.contains(order)) {
      std::vector<Position> following;
      for (const Position& position : after(order.substr(0, order.size() - 1))) {
        for (const Cells& cells : locks_on(position.rows, order.back())) {
          if (Position next = position.after(order.back(), cells); stays_inside(next.placed)) {
            following.push_back(std::move(next));
          }
        }
      }
      positions_[order] = following;
    }
    return positions_[order];
  }

  bool is_solution(const Tiling& placed) const {
    return problem_.aim == Aim::perfect_clear ||
           cells_of_kind(placed, '*') == cell_count(problem_.field.cells_of("*"));
  }

 private:
  const std::set<Cells>& locks_on(const Rows& rows, char letter) {
    const auto [entry, is_new] = locks_.try_emplace({rows, letter});
    if (is_new) {
      entry->second =
          locks(rows, all_pieces.at(piece_letters.find(letter)), problem_.play.movement);
    }
    return entry->second;
  }

  int cells_of_kind(const Tiling& placed, char kind) const {
    int count = 0;
    for (const auto& [piece, cells] : placed) {
      for (const auto& [x, y] : cells) {
        count += problem_.field.at({x, y}) == kind ? 1 : 0;
      }
    }
    return count;
  }

  bool stays_inside(const Tiling& placed) const {
    return problem_.aim == Aim::perfect_clear || cells_of_kind(placed, '_') == 0;
  }

  const Problem& problem_;
  std::map<std::string, std::vector<Position>> positions_;
  std::map<std::pair<Rows, char>, std::set<Cells>> locks_;
};

// Grows downwards from the top, and mostly under cells that are open already.
Picture random_field(Random& random, int height, int cells) {
  Picture field;
  for (int y = 0; y < height; ++y) {
    field.set_row(y, Picture::parse("XXXXXXXXXX").row(0));
  }

  std::vector<Point> open{{static_cast<int>(random.below(width)), height - 1}};
  field.set(open[0], '_');
  while (std::ssize(open) < cells) {
    constexpr std::array<Point, 7> steps{
        {{1, 0}, {-1, 0}, {0, -1}, {0, -1}, {0, 1}, {0, -1}, {0, -2}}};
    const Point next = open[random.below(open.size())] + steps.at(random.below(steps.size()));
    const bool is_inside = next.x >= 0 && next.x < width && next.y >= 0 && next.y < height;
    if (is_inside && field.at(next) == 'X' &&
        (field.at(next + Point{0, 1}) == '_' || random.below(8) == 0)) {
      field.set(next, '_');
      open.push_back(next);
    }
  }
  return field;
}

std::string random_pattern(Random& random, int length) {
  std::string text;
  while (length > 0) {
    const auto bag = static_cast<PieceSet>(1 + random.below(every_piece));
    const int draws = 1 + random.below(std::min({std::popcount(bag), length, 3}));
    text += fmt::format("[{}]p{}", letters_of(bag), draws);
    length -= draws;
  }
  return text;
}

}  // namespace

Rows rows_of(const Picture& field, int height) {
  Rows rows = field.with({}).to_rows(height);
  std::ranges::reverse(rows);
  return rows;
}

std::set<Cells> locks(const Rows& rows, Piece piece, const Movement& movement) {
  const auto top = static_cast<int>(rows.size());
  const int ceiling = top + deepest_kick(movement.kicks()[index_of(piece)]);

  std::vector<Pose> waiting;
  for (int x = -2; x < width; ++x) {
    waiting.insert(waiting.end(),
                   {{x, ceiling, 0}, {x, ceiling, 1}, {x, ceiling, 2}, {x, ceiling, 3}});
  }

  std::set<Pose> seen;
  std::set<Cells> found;
  while (!waiting.empty()) {
    const Pose pose = waiting.back();
    const auto [x, y, orientation] = pose;
    waiting.pop_back();
    if (y > ceiling || !fits(rows, piece, pose) || !seen.insert(pose).second) {
      continue;
    }

    std::ranges::copy(steps_from(rows, piece, movement, pose), std::back_inserter(waiting));
    if (!fits(rows, piece, {x, y - 1, orientation})) {
      const Cells cells = cells_at(piece, pose);
      if (std::ranges::all_of(cells, [top](const auto& cell) { return cell.second < top; })) {
        found.insert(cells);
      }
    }
  }
  return found;
}

std::set<std::string> expand(const Pattern& pattern, int length) {
  std::set<std::string> all;
  for (std::size_t alternative = 0; alternative < pattern.alternatives(); ++alternative) {
    std::vector<std::string> queues{""};
    std::size_t opened = 0;
    for (int place = 0; place < std::min(length, pattern.length()); ++place) {
      const Pattern::Draw draw = pattern.draw(alternative, place);
      opened = draw.opens_bag ? place : opened;
      for (const std::string& queue : std::exchange(queues, {})) {
        for (const char letter : letters_of(draw.bag)) {
          if (queue.find(letter, opened) == std::string::npos) {
            queues.push_back(queue + letter);
          }
        }
      }
    }
    all.insert(queues.begin(), queues.end());
  }
  return all;
}

std::map<std::string, std::set<char>> orders(const std::string& queue, int pieces, bool hold) {
  if (!hold) {
    return {{queue.substr(0, pieces), {'-'}}};
  }

  // Each bit says whether to play the first or the second of what is left.
  std::map<std::string, std::set<char>> found;
  for (unsigned choices = 0; choices < 1U << pieces; ++choices) {
    std::string left = queue;
    std::string order;
    for (int step = 0; step < pieces; ++step) {
      const std::size_t taken = std::min<std::size_t>((choices >> step) & 1, left.size() - 1);
      order += left[taken];
      left.erase(taken, 1);
    }
    found[order].insert(left.empty() ? '-' : left[0]);
  }
  return found;
}

std::set<std::string> Answer::successes() const {
  std::set<std::string> all;
  for (const auto& [tiling, own] : builders) {
    all.insert(own.begin(), own.end());
  }
  return all;
}

Answer solve(const Problem& problem) {
  const int height = problem.height.value_or(problem.field.height());
  const int pieces =
      problem.pieces.value_or(((width * height) - cell_count(problem.field.filled())) / 4);

  Player player(problem, height);
  Answer answer{expand(problem.play.pattern, pieces + (problem.play.hold ? 1 : 0)), {}, {}};
  for (const std::string& queue : answer.queues) {
    for (const auto& [order, saves] : orders(queue, pieces, problem.play.hold)) {
      for (const Position& end : player.after(order)) {
        if (player.is_solution(end.placed)) {
          answer.builders[end.placed].insert(queue);
          answer.saves[end.placed].insert(saves.begin(), saves.end());
        }
      }
    }
  }
  return answer;
}

Problem problem_of(const std::string& field, const std::string& pattern,
                   std::optional<int> height) {
  return {.field = Picture::parse(field), .play = {Pattern::parse(pattern)}, .height = height};
}

Problem random_problem(Random& random) {
  const std::array movements{Movement(),
                             Movement(),
                             Movement(Drop::hard, srs_kicks),
                             Movement(Drop::half_turns, jstris_kicks),
                             Movement(Drop::half_turns, tetrio_kicks),
                             Movement(Drop::soft, no_kicks)};

  const int height = 2 + random.below(7);
  const int pieces = 2 + random.below(3);
  const Pattern pattern = Pattern::parse(random_pattern(random, pieces + random.below(3)));
  return {.field = random_field(random, height, 4 * pieces),
          .play = {pattern, random.below(4) != 0, movements.at(random.below(movements.size()))},
          .height = height};
}

Tiling tiling_of(const Solution& solution) {
  Tiling tiling;
  for (const Placement& placement : solution.placements) {
    Cells cells;
    for (const Point point : placement.points()) {
      cells.emplace(point.x, point.y);
    }
    tiling.emplace(letter_of(placement.piece), cells);
  }
  return tiling;
}

std::map<Tiling, std::set<char>> saves_of(const SolutionSet& set) {
  std::map<Tiling, std::set<char>> saves;
  for (const Solution& solution : set.solutions) {
    const std::string letters =
        letters_of(solution.saves) + ((solution.saves & no_save) != 0 ? "-" : "");
    saves[tiling_of(solution)].insert(letters.begin(), letters.end());
  }
  return saves;
}

}  // namespace perflab::tetris::reference
