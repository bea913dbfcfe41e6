// The placements that a tiling may use.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tetris/placement.hpp"
#include "tetris/puzzle.hpp"

namespace perflab::tetris {

// What is to be tiled, in the rows of the first field.
struct Goal {
  Wide open = 0;
  Wide wanted = 0;

  // The cells that each piece may take.
  std::array<Wide, piece_count> allowed{};

  // Whether a piece may be there without taking a wanted cell.
  bool takes_spare_pieces = false;

  static Goal to_clear(Wide open);
  static Goal of(const Puzzle& puzzle);
};

// The cells renumbered column by column, each from the bottom up. A tiling that fills them in this
// order has a short frontier, and so meets the same remainders again and again.
Wide by_columns(Wide cells);

struct Tile {
  Placement placement;
  Wide cells = 0;  // By columns.

  // A bit for each pair of rows (a, b) below the eighth, where the piece needs a cleared before b,
  // and one where it needs b before a. Two pieces that disagree on a pair cannot both be played.
  std::uint64_t row_order = 0;
  std::uint64_t reverse_order = 0;

  // Its cells right under one of its gaps. What stands on those must be cleared before this piece
  // comes, so they carry nothing. A piece with only such cells under it can never be played.
  // Both keep to the rows of one word, and a piece that is split or higher has every support.
  Narrow late_cells = 0;
  Narrow supports = ~Narrow{0};
};

std::vector<Tile> tiles_for(const Goal& goal);

}  // namespace perflab::tetris
