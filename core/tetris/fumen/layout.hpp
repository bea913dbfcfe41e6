// What the reader and the writer of fumens share.
#pragma once

#include <array>
#include <string_view>

#include "tetris/fumen/fumen.hpp"

namespace perflab::tetris::fumen {

// Numbers have their lowest digit first.
inline constexpr std::string_view digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// A cell's or a piece's code is its place here.
inline constexpr std::string_view cell_codes = "_ILOZTJSX";

// The codes of a page's cells: the top row first, and the garbage row last.
inline constexpr int grid_size = width * (most_picture_rows + 1);
using Grid = std::array<int, grid_size>;

// A run of cells is (change + 8) * 240 + length - 1. This one leaves the whole field as it was.
inline constexpr int no_change = 8;
inline constexpr int unchanged_field = (no_change * grid_size) + grid_size - 1;

// Comments have four characters in five digits, each character counted from the space.
inline constexpr int comment_base = 96;
inline constexpr std::size_t longest_comment = 4095;

// Throws InputError for a field with the marks of a setup.
Grid grid_of(const Page& page);
void set_grid(Page& page, const Grid& grid);

struct Action {
  int number = 0;

  // Throws InputError for a piece outside the field.
  static Action of(const Page& page, bool is_first, bool has_comment);

  bool has_comment() const;
  void apply_to(Page& page) const;
};

}  // namespace perflab::tetris::fumen
