#include "tetris/fumen/layout.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/error.hpp"
#include "tetris/fumen/quiz.hpp"

namespace perflab::tetris {
namespace fumen {
namespace {

// An action is piece + 8 * (rotation + 4 * (place + 240 * flags)).
constexpr int piece_codes = 8;
constexpr int flag_unit = piece_codes * orientation_count * grid_size;

constexpr int rise_flag = 1;
constexpr int mirror_flag = 2;
constexpr int color_flag = 4;
constexpr int comment_flag = 8;
constexpr int unlocked_flag = 16;

// It also turns a code into an orientation.
int rotation_code(int orientation) { return (6 - orientation) % orientation_count; }

int place_of(Point point) { return (width * (most_picture_rows - 1 - point.y)) + point.x; }
Point point_at(int place) { return {place % width, most_picture_rows - 1 - (place / width)}; }

// From the stored cell to the pivot. The format keeps one cell for orientations that look alike.
Point pivot_offset(Piece piece, int orientation) {
  constexpr std::array<std::array<Point, orientation_count>, piece_count> offsets{{
      {},
      {{{0, 0}, {0, 0}, {1, 0}, {0, -1}}},
      {},
      {},
      {{{0, -1}, {-1, 0}, {0, 0}, {0, 0}}},
      {{{0, -1}, {0, 0}, {0, 0}, {1, 0}}},
      {{{0, -1}, {0, 0}, {1, 0}, {1, -1}}},
  }};
  return offsets.at(index_of(piece)).at(orientation);
}

// A piece may stick out at the top, as long as its stored cell does not.
void check_inside(const Operation& operation) {
  const Point stored = operation.pivot - pivot_offset(operation.piece, operation.orientation);
  const auto [x, y] = operation.position();
  const int columns = shape_of(operation.piece, operation.orientation).columns;
  if (x < 0 || x + columns > width || y < 0 || stored.y >= most_picture_rows) {
    throw InputError(fmt::format("the fumen's {} at x={}, y={} lies outside the field",
                                 letter_of(operation.piece), operation.pivot.x, operation.pivot.y));
  }
}

}  // namespace

Grid grid_of(const Page& page) {
  Grid grid{};
  for (int y = -1; y < std::min(page.field.height(), most_picture_rows); ++y) {
    const Row row = y < 0 ? page.garbage : page.field.row(y);
    for (int x = 0; x < width; ++x) {
      const std::size_t code = cell_codes.find(row.at(x) == cell::margin ? cell::empty : row.at(x));
      if (code == std::string_view::npos) {
        throw InputError("a fumen has no cell for *; use a piece's letter");
      }
      grid.at(place_of({x, y})) = static_cast<int>(code);
    }
  }
  return grid;
}

void set_grid(Page& page, const Grid& grid) {
  const auto row_at = [&grid](int y) {
    Row row{};
    for (int x = 0; x < width; ++x) {
      row.at(x) = cell_codes.at(grid.at(place_of({x, y})));
    }
    return row;
  };

  page.garbage = row_at(-1);
  page.field = Picture();
  for (int y = 0; y < most_picture_rows; ++y) {
    page.field.set_row(y, row_at(y));
  }
}

Action Action::of(const Page& page, bool is_first, bool has_comment) {
  const int flags = (page.rises ? rise_flag : 0) + (page.mirrors ? mirror_flag : 0) +
                    (is_first ? color_flag : 0) + (has_comment ? comment_flag : 0) +
                    (page.locks ? 0 : unlocked_flag);
  if (!page.operation) {
    return {flags * flag_unit};
  }

  check_inside(*page.operation);
  const auto [piece, orientation, pivot] = *page.operation;
  const int place = place_of(pivot - pivot_offset(piece, orientation));
  const int pose = rotation_code(orientation) + (orientation_count * place);
  return {static_cast<int>(cell_codes.find(letter_of(piece))) + (piece_codes * pose) +
          (flags * flag_unit)};
}

bool Action::has_comment() const { return ((number / flag_unit) & comment_flag) != 0; }

void Action::apply_to(Page& page) const {
  const int flags = number / flag_unit;
  page.rises = (flags & rise_flag) != 0;
  page.mirrors = (flags & mirror_flag) != 0;
  page.locks = (flags & unlocked_flag) == 0;

  if (const std::optional<Piece> piece = piece_named(cell_codes.at(number % piece_codes))) {
    const int pose = number % flag_unit / piece_codes;
    const int orientation = rotation_code(pose % orientation_count);
    const Point pivot = point_at(pose / orientation_count) + pivot_offset(*piece, orientation);
    page.operation = Operation{*piece, orientation, pivot};
    check_inside(*page.operation);
  }
}

}  // namespace fumen

void check_page(const Page& page) {
  if (page.operation) {
    fumen::check_inside(*page.operation);
  }
}

Picture with_operation(const Page& page) {
  Picture field = page.field;
  if (const std::optional<Operation>& operation = page.operation) {
    for (const Point cell : shape_of(operation->piece, operation->orientation).cells) {
      field.set(operation->position() + cell, letter_of(operation->piece));
    }
  }
  return field;
}

Page after(const Page& page) {
  Page next{.field = page.field, .comment = fumen::comment_after(page), .garbage = page.garbage};
  if (!page.locks) {
    return next;
  }

  std::vector<Row> rows;
  if (page.rises) {
    rows.push_back(std::exchange(next.garbage, empty_row));
  }

  const Picture locked = with_operation(page);
  for (int y = 0; y < std::min(locked.height(), most_picture_rows); ++y) {
    if (const Row row = locked.row(y); std::ranges::count(row, cell::empty) > 0) {
      rows.push_back(row);
    }
  }

  next.field = Picture();
  for (int y = 0; y < std::min<int>(rows.size(), most_picture_rows); ++y) {
    if (page.mirrors) {
      std::ranges::reverse(rows[y]);
    }
    next.field.set_row(y, rows[y]);
  }
  return next;
}

}  // namespace perflab::tetris
