#include "tetris/search/tiles.hpp"

namespace perflab::tetris {
namespace {

constexpr int ordered_rows = 8;

Tile tile_of(const Placement& placement) {
  const Wide cells = placement.cells();
  const bool may_hang = placement.first_row() > 0 && placement.gaps() == 0 && is_narrow(cells);

  Tile tile{.placement = placement, .cells = by_columns(cells)};
  if (may_hang) {
    tile.supports = low_word((cells >> width) & ~cells);
  }
  for (int y = 1; y < lines_in<Narrow>; ++y) {
    const bool is_gap = ((placement.gaps() >> y) & 1) != 0;
    tile.late_cells |= is_gap ? Narrow{row_of(cells, y - 1)} << bit_at(0, y - 1) : 0;
  }

  for (unsigned gaps = placement.gaps() % (1U << ordered_rows); gaps != 0; gaps &= gaps - 1) {
    for (unsigned own = placement.rows % (1U << ordered_rows); own != 0; own &= own - 1) {
      const int earlier = std::countr_zero(gaps);
      const int later = std::countr_zero(own);
      tile.row_order |= std::uint64_t{1} << ((ordered_rows * earlier) + later);
      tile.reverse_order |= std::uint64_t{1} << ((ordered_rows * later) + earlier);
    }
  }
  return tile;
}

// Those that are full, or that the pieces could fill.
RowSet clearable_rows(const Goal& goal) {
  Wide unfillable = goal.open;
  for (const Wide cells : goal.allowed) {
    unfillable &= ~cells;
  }

  RowSet rows = 0;
  for (int y = 0; y < most_lines; ++y) {
    rows |= row_of(unfillable, y) == 0 ? 1U << y : 0;
  }
  return rows;
}

void add_tiles(const Goal& goal, Placement placement, std::vector<Tile>& tiles) {
  const Wide allowed = goal.allowed[index_of(placement.piece)];
  for (; placement.x + placement.shape().columns <= width; ++placement.x) {
    const Wide cells = placement.cells();
    if ((cells & ~allowed) == 0 && (goal.takes_spare_pieces || (cells & goal.wanted) != 0)) {
      tiles.push_back(tile_of(placement));
    }
  }
}

}  // namespace

Goal Goal::to_clear(Wide open) {
  Goal goal{.open = open, .wanted = open};
  goal.allowed.fill(open);
  return goal;
}

Goal Goal::of(const Puzzle& puzzle) {
  Goal goal = to_clear(puzzle.open);
  if (puzzle.problem.aim == Aim::setup) {
    goal.wanted = puzzle.problem.field.cells_of("*");
    goal.allowed.fill(puzzle.problem.field.cells_of("*."));
    goal.takes_spare_pieces = puzzle.problem.pieces.has_value();
  }

  PieceSet drawn = 0;
  for (QueueGraph::NodeId node = 0; node < puzzle.orders.node_count(); ++node) {
    drawn |= puzzle.orders[node].pieces;
  }
  for (const Piece piece : all_pieces) {
    goal.allowed[index_of(piece)] &= contains(drawn, piece) ? ~Wide{0} : 0;
  }
  return goal;
}

Wide by_columns(Wide cells) {
  Wide renumbered = 0;
  for (; cells != 0; cells &= cells - 1) {
    const int bit = lowest_bit(cells);
    renumbered |= Wide{1} << ((most_lines * (bit % width)) + (bit / width));
  }
  return renumbered;
}

std::vector<Tile> tiles_for(const Goal& goal) {
  const RowSet clearable = clearable_rows(goal);

  std::vector<Tile> tiles;
  for (const Piece piece : all_pieces) {
    for (std::uint8_t orientation = 0; orientation < orientation_count; ++orientation) {
      for (unsigned rows = 1; rows < 1U << height_of(goal.open); ++rows) {
        const Placement leftmost{piece, orientation, 0, static_cast<RowSet>(rows)};
        if (leftmost.is_valid(most_lines) && (leftmost.gaps() & ~clearable) == 0) {
          add_tiles(goal, leftmost, tiles);
        }
      }
    }
  }
  return tiles;
}

}  // namespace perflab::tetris
