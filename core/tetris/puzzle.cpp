#include "tetris/puzzle.hpp"

#include <fmt/format.h>

#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/queues/hold.hpp"

namespace perflab::tetris {
namespace {

constexpr int usual_height = 4;

bool takes_whole_pieces(const Picture& field, int height) {
  const int open = cell_count(open_cells(field, height));
  return open > 0 && open % cells_in_piece == 0;
}

// Each line adds ten cells, so if neither of two heights can do, none can.
int default_height(const Picture& field) {
  const int lowest = std::max(field.height(), 1);
  for (const int height : {usual_height, lowest, lowest + 1, lowest + 2}) {
    if (height >= lowest && height <= most_lines && takes_whole_pieces(field, height)) {
      return height;
    }
  }
  return std::max(lowest, usual_height);
}

Problem checked_perfect_clear(Problem problem) {
  if (problem.field.cells_of("*") != 0 || problem.pieces) {
    throw InputError("a * in the field and a number of pieces are for setups; use X and _");
  }
  problem.field = problem.field.replacing(".", cell::empty);

  const int height = problem.height ? *problem.height : default_height(problem.field);
  const int open = cell_count(open_cells(problem.field, height));
  if (open == 0) {
    throw InputError(fmt::format("all {} lines are full already; raise the height", height));
  }
  if (open % cells_in_piece != 0) {
    throw InputError(
        fmt::format("{} lines leave {} open cells, which is no multiple of 4; change the field{}",
                    height, open, open % 2 == 0 ? ", or the height by one" : ""));
  }

  problem.height = height;
  return problem;
}

Problem checked_setup(Problem problem) {
  if (problem.field.cells_of("*") == 0) {
    throw InputError("the target has no cell to fill; mark some with *, or with a colour");
  }
  problem.height = problem.height.value_or(problem.field.height());
  return problem;
}

Problem checked(Problem problem) {
  problem.field = problem.field.replacing(piece_letters, cell::gray);
  return problem.aim == Aim::setup ? checked_setup(problem) : checked_perfect_clear(problem);
}

void check_enough(const Problem& problem, int pieces) {
  const int length = problem.play.pattern.length();
  if (length < pieces) {
    const bool is_setup = problem.aim == Aim::setup;
    throw InputError(fmt::format(
        "{} needs {} pieces, and the pattern has {}; add {} more{}",
        is_setup ? "the target" : fmt::format("a height of {}", problem.height.value_or(0)), pieces,
        length, pieces - length, is_setup ? "" : ", or lower the height"));
  }
}

int pieces_of(const Problem& problem, Wide open) {
  if (problem.aim == Aim::perfect_clear) {
    check_enough(problem, cell_count(open) / cells_in_piece);
    return cell_count(open) / cells_in_piece;
  }

  const int wanted = cell_count(problem.field.cells_of("*"));
  const int fewest = (wanted + cells_in_piece - 1) / cells_in_piece;
  const int most = cell_count(problem.field.cells_of("*.")) / cells_in_piece;
  if (most < fewest) {
    throw InputError(
        fmt::format("the cells to fill are {}, which is no multiple of 4; add a margin", wanted));
  }
  if (problem.pieces && (*problem.pieces < fewest || *problem.pieces > most)) {
    throw InputError(fmt::format("the target cannot take {} pieces; choose from {} to {}",
                                 *problem.pieces, fewest, most));
  }

  check_enough(problem, problem.pieces.value_or(fewest));
  return problem.pieces.value_or(std::min(most, problem.play.pattern.length()));
}

QueueGraph orders_of(const Problem& problem, const QueueGraph& queues, int pieces) {
  if (!problem.play.hold) {
    return queues;
  }
  return problem.aim == Aim::setup ? without_saves(hold(queues, pieces)) : hold(queues, pieces);
}

std::string colors_in(std::string_view letters) {
  std::string colors = squeeze(color_letters(letters));
  if (colors.find_first_not_of(piece_letters) != std::string::npos) {
    throw InputError(
        fmt::format("{} is no colour; name one by its piece, such as I or O", quote(letters)));
  }
  return colors;
}

}  // namespace

std::string color_letters(std::string_view word) {
  constexpr std::array<std::string_view, piece_count> names{"PURPLE", "CYAN", "ORANGE", "BLUE",
                                                            "GREEN",  "RED",  "YELLOW"};
  for (const Piece piece : all_pieces) {
    const std::string_view name = names.at(index_of(piece));
    if (squeeze(word) == name || squeeze(word) == name.substr(0, 2)) {
      return {letter_of(piece)};
    }
  }
  return squeeze(word) == "NONE" ? "" : std::string(word);
}

Picture marked(const Picture& picture, std::string_view wanted, std::string_view margin) {
  const std::string wanted_colors = colors_in(wanted);
  const std::string margin_colors = colors_in(margin);
  if (wanted_colors.find_first_of(margin_colors) != std::string::npos) {
    throw InputError("one colour cannot mark both the cells to fill and the margin");
  }

  const bool wants_all = wanted_colors.empty() && picture.cells_of("*") == 0;
  return picture.replacing(margin_colors, cell::margin)
      .replacing(wants_all ? piece_letters : std::string_view(wanted_colors), cell::wanted);
}

Wide open_cells(const Picture& field, int height) {
  if (field.height() > most_lines) {
    throw InputError(
        fmt::format("the field has {} rows, and the limit is {}", field.height(), most_lines));
  }
  if (height < 1 || height > most_lines) {
    throw InputError(fmt::format("the height is {}; choose from 1 to {}", height, most_lines));
  }
  if (field.height() > height) {
    throw InputError(fmt::format("the field has cells above the height of {}; raise it to {}",
                                 height, field.height()));
  }
  return rows_below<Wide>(height) & ~field.filled();
}

Puzzle::Puzzle(const Problem& given, MoveSearch search)
    : problem(checked(given)),
      height(problem.height.value_or(0)),
      open(open_cells(problem.field, height)),
      start(Stack::of(open)),
      pieces(pieces_of(problem, open)),
      queues(problem.play.pattern, pieces + (problem.play.hold ? 1 : 0)),
      orders(orders_of(problem, queues, pieces)),
      mover(problem.play.movement, search) {}

std::string describe(const Play& play) {
  const std::string quoted = quote(play.pattern.to_text(), 60);
  return fmt::format("pattern {}, {}, {}", quoted.substr(1, quoted.size() - 2),
                     play.hold ? "hold" : "no hold", describe(play.movement));
}

std::string describe(const Problem& problem) {
  const int height = problem.height.value_or(problem.field.height());
  if (problem.aim == Aim::setup) {
    return fmt::format("Setup, {}", describe(problem.play));
  }
  return fmt::format("{} {}, {}", height, height == 1 ? "line" : "lines", describe(problem.play));
}

}  // namespace perflab::tetris
