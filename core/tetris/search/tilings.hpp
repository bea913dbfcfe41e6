// The ways to cut a goal into pieces. Some that no order can play are left out, and many are not.
//
// Each step decides the first cell that is left. What remains is a node of a graph, which keeps
// only the steps that lead to a whole tiling. So each tiling is one path, and is met once.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "common/task_runner.hpp"
#include "tetris/queues/stock.hpp"
#include "tetris/search/tiles.hpp"

namespace perflab::tetris {

class Tilings {
 public:
  // Gets a tiling, and the saves that the stock has for its pieces.
  using Visit = std::function<void(std::span<const Placement>, PieceSet saves)>;

  // Nothing if the graph would take too much memory, or more than `most_steps` of work.
  static std::optional<Tilings> of(const Goal& goal, Stock stock, TaskRunner& runner,
                                   std::size_t most_steps = usual_most_steps);

  // The same for the pieces that the puzzle's orders have.
  static std::optional<Tilings> of(const Puzzle& puzzle, TaskRunner& runner,
                                   std::size_t most_steps = usual_most_steps);

  // With any pieces, and so no fewer than are visited.
  double upper_bound() const { return nodes_[root_].paths; }

  // The tilings start as part 0 alone. Parts can be visited apart, and on any thread.
  void split_into_parts();
  std::size_t part_count() const { return parts_.size(); }
  void for_each(std::size_t part, TaskRunner& runner, const Visit& visit) const;

 private:
  static constexpr std::size_t usual_most_steps = 1 << 24;

  using NodeId = std::uint32_t;
  static constexpr NodeId dead_end = 0;
  static constexpr NodeId finished = 1;

  // A step without a tile leaves a cell of the margin open.
  static constexpr std::uint32_t no_tile = 0;

  struct Step {
    std::uint32_t tile;
    NodeId next;
    std::uint8_t piece;  // As an index for the stock.
  };

  struct Node {
    std::uint32_t first_step = 0;
    std::uint32_t step_count = 0;
    double paths = 0;
  };

  // How far a tiling has come.
  struct Cursor {
    NodeId node;
    Stock::NodeId stock;
    std::uint32_t size;
    std::uint64_t row_order;
    Narrow late_cells;
  };

  // A step without a tile writes past the last one too.
  struct Chosen {
    std::array<Placement, most_pieces + 1> placements;
    std::array<Narrow, most_pieces + 1> supports;
  };

  struct Part {
    Cursor cursor;
    Chosen chosen;
  };

  class Builder;

  Tilings(std::vector<Tile> tiles, Stock stock)
      : tiles_(std::move(tiles)), stock_(std::move(stock)) {
    tiles_.insert(tiles_.begin(), Tile());
  }

  bool allows(const Cursor& cursor, const Step& step) const;

  // Calls `go_on` with the cursor after each step that the stock and the tiles so far allow.
  template <class GoOn>
  void for_each_step(const Cursor& cursor, Chosen& chosen, const GoOn& go_on) const;

  void mark_dead_ends();

  void extend(const Cursor& cursor, Chosen& chosen, StopPoller& poller, const Visit& visit) const;

  std::vector<Tile> tiles_;
  Stock stock_;

  std::vector<Node> nodes_{{}, {.paths = 1}};
  std::vector<Step> steps_;
  NodeId root_ = dead_end;

  // By node and stock, whether the pieces that are left can finish the tiling. It is empty where
  // that would take too long to work out.
  std::vector<std::uint8_t> can_finish_;

  std::vector<Part> parts_;
};

}  // namespace perflab::tetris
