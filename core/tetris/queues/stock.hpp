// Which pieces, in any order, a solution may consist of.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "tetris/queues/queue_graph.hpp"

namespace perflab::tetris {

// A node stands for the pieces taken so far.
class Stock {
 public:
  using NodeId = std::uint32_t;
  static constexpr NodeId nowhere = 0;
  static constexpr NodeId root = 1;

  // In place of a piece's index, this leads to the same node.
  static constexpr int no_piece = piece_count;

  struct Node {
    std::array<NodeId, piece_count + 1> next{};

    // Those that an order of just these pieces can have, or none if there is no such order.
    PieceSet saves = 0;
  };

  // Any number of each piece.
  static Stock unlimited();

  // The pieces of an order, or of its start if that has at least `fewest`. Nothing if there are
  // too many such choices to keep.
  static std::optional<Stock> of(const QueueGraph& orders, int fewest);

  std::size_t size() const { return nodes_.size(); }
  const Node& operator[](NodeId node) const { return nodes_[node]; }

 private:
  std::vector<Node> nodes_;
};

}  // namespace perflab::tetris
