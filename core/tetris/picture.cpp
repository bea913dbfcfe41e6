#include "tetris/picture.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/lines.hpp"

namespace perflab::tetris {
namespace {

constexpr std::string_view filled_kinds = "TILJSZOX";

Row parse_row(const std::string& text, std::size_t number) {
  const std::size_t stranger = text.find_first_not_of("TILJSZOX_*.G#");
  if (stranger != std::string::npos) {
    throw InputError(fmt::format("row {} of the field has {}; use X or a piece's letter, and _",
                                 number, quote(first_character(&text[stranger]))));
  }
  if (text.size() != width) {
    throw InputError(fmt::format("row {} of the field, {}, has {} cells; give it {}", number,
                                 quote(text), text.size(), width));
  }

  Row row{};
  const auto is_other_gray = [](char cell) { return cell == 'G' || cell == '#'; };
  std::ranges::replace_copy_if(text, row.begin(), is_other_gray, cell::gray);
  return row;
}

}  // namespace

Picture Picture::parse(std::string_view text) {
  std::vector<Row> top_first;
  const auto add_row = [&](std::string_view part) {
    const std::string cells = squeeze(part);
    if (!cells.empty()) {
      top_first.push_back(parse_row(cells, top_first.size() + 1));
    }
    if (top_first.size() > most_picture_rows) {
      throw InputError(fmt::format("a field has at most {} rows", most_picture_rows));
    }
  };
  for_each_line(text, [&](std::string_view line, int) { for_each_part(line, "/", add_row); });

  Picture picture;
  for (std::size_t y = 0; y < top_first.size(); ++y) {
    picture.set_row(static_cast<int>(y), top_first[top_first.size() - 1 - y]);
  }
  return picture;
}

void Picture::set_row(int y, const Row& row) {
  rows_.resize(std::max(height(), y + 1), empty_row);
  rows_[y] = row;
  while (!rows_.empty() && rows_.back() == empty_row) {
    rows_.pop_back();
  }
}

void Picture::set(Point point, char cell) {
  Row changed = row(point.y);
  changed.at(point.x) = cell;
  set_row(point.y, changed);
}

Wide Picture::cells_of(std::string_view kinds) const {
  Wide cells = 0;
  for (int y = 0; y < std::min(height(), most_lines); ++y) {
    for (int x = 0; x < width; ++x) {
      cells |= kinds.find(rows_[y][x]) == std::string_view::npos ? 0 : Wide{1} << bit_at(x, y);
    }
  }
  return cells;
}

Wide Picture::filled() const { return cells_of(filled_kinds); }

Picture Picture::replacing(std::string_view kinds, char replacement) const {
  const auto is_replaced = [kinds](char cell) {
    return kinds.find(cell) != std::string_view::npos;
  };

  Picture changed;
  for (int y = 0; y < height(); ++y) {
    Row cells = rows_[y];
    std::ranges::replace_if(cells, is_replaced, replacement);
    changed.set_row(y, cells);
  }
  return changed;
}

Picture Picture::mirrored() const {
  Picture image = *this;
  for (Row& cells : image.rows_) {
    std::ranges::reverse(cells);
    for (char& cell : cells) {
      const std::optional<Piece> piece = piece_named(cell);
      cell = piece ? letter_of(mirror_of(*piece)) : cell;
    }
  }
  return image;
}

Picture Picture::with(std::span<const Placement> placements) const {
  Picture drawn = replacing(piece_letters, cell::gray).replacing("*.", cell::empty);
  for (const Placement& placement : placements) {
    for (const Point point : placement.points()) {
      drawn.set(point, letter_of(placement.piece));
    }
  }
  return drawn;
}

std::vector<std::string> Picture::to_rows(int fewest) const {
  std::vector<std::string> rows;
  for (int y = std::max(fewest, height()) - 1; y >= 0; --y) {
    const Row cells = row(y);
    rows.emplace_back(cells.begin(), cells.end());
  }
  return rows;
}

std::string Picture::to_text() const { return fmt::format("{}", fmt::join(to_rows(), "/")); }

}  // namespace perflab::tetris
