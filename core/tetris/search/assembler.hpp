// Finds the orders in which given placements can be played.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tetris/flat_map.hpp"
#include "tetris/moves/mover.hpp"
#include "tetris/placement.hpp"
#include "tetris/queues/queue_graph.hpp"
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
  Assembler(const Mover& mover, Stack start) : mover_(&mover), start_(start) {}

  // Those of the `possible` saves with which one of the orders can play the placements.
  PieceSet saves(std::span<const Placement> placements, const QueueGraph& orders,
                 PieceSet possible);

  // The placements in one such order, which takes the earliest in the list wherever it has a
  // choice. It is empty if there is none.
  std::vector<Placement> order(std::span<const Placement> placements, const QueueGraph& orders);

  // Valid until the next call.
  const Stages& stages(std::span<const Placement> placements);

 private:
  // A bit for each placement.
  using Subset = std::uint32_t;

  static constexpr std::uint32_t dead_end = ~0U;

  void begin(std::span<const Placement> placements);
  bool find_orders(const Stack& stack, Subset left, QueueGraph::NodeId node);
  std::uint32_t stage_of(const Stack& stack, Subset left);

  bool can_play(const Stack& stack, const Placement& placement) const;

  const Mover* mover_;
  Stack start_;

  std::span<const Placement> placements_;
  std::array<Subset, piece_count> of_piece_{};
  FlatMap<std::uint64_t, std::uint32_t> seen_;

  const QueueGraph* orders_ = nullptr;
  PieceSet missing_saves_ = 0;
  bool takes_any_save_ = false;
  std::vector<Placement> last_first_;

  Stages stages_;
};

}  // namespace perflab::tetris
