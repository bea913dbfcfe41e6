// Finds the orders in which given placements can be played.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/flat_map.hpp"
#include "tetris/moves/mover.hpp"
#include "tetris/placement.hpp"
#include "tetris/queues/queue_graph.hpp"
#include "tetris/search/layout.hpp"
#include "tetris/search/move_graph.hpp"

namespace perflab::tetris {

// Every stage on the way to having placed them all, whatever the queue. Stage 0 is the last, and
// the first has the highest number. With no way at all, it is empty.
struct Stages {
  std::vector<Wide> boards;
  std::vector<Move> moves;
};

// Placements must not overlap, and lie on open cells. One assembler serves one thread.
class Assembler {
 public:
  Assembler(const Mover& mover, Stack start)
      : start_(start), narrow_layout_(mover, start.rows), wide_layout_(mover, start.rows) {}

  // Those of the `possible` saves with which one of the orders can play the placements.
  PieceSet saves(std::span<const Placement> placements, const QueueGraph& orders,
                 PieceSet possible);

  // The placements in one such order, which takes the earliest in the list wherever it has a
  // choice. It is empty if there is none.
  std::vector<Placement> order(std::span<const Placement> placements, const QueueGraph& orders);

  // Valid until the next call.
  const Stages& stages(std::span<const Placement> placements);

 private:
  static constexpr std::uint32_t dead_end = ~0U;

  // Calls `search` with the layout of the placements, the filled cells and the subset of them all.
  template <class Search>
  void begin(std::span<const Placement> placements, const Search& search);

  void find_orders(std::span<const Placement> placements, const QueueGraph& orders);

  template <class Word>
  bool find_orders(const Layout<Word>& layout, Word filled, Subset left, QueueGraph::NodeId node,
                   int played);

  template <class Word>
  std::uint32_t stage_of(const Layout<Word>& layout, Word filled, Subset left);

  Stack start_;

  // Of the start, in the narrower word that holds it.
  Layout<Narrow> narrow_layout_;
  Layout<Wide> wide_layout_;

  std::vector<Placement> placements_;
  std::array<Subset, piece_count> of_piece_{};
  FlatMap<std::uint64_t, std::uint32_t> seen_;

  const QueueGraph* orders_ = nullptr;
  PieceSet missing_saves_ = 0;
  bool takes_any_save_ = false;
  std::vector<Placement> last_first_;

  Stages stages_;
};

}  // namespace perflab::tetris
