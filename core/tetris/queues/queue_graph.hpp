// A set of equally long queues, kept without listing them.
//
// Each queue is a path from the root. Prefixes that can go on in the same ways share a node, so
// `*p7,*p4` has millions of queues in some two hundred nodes. Queues are numbered in the order of
// their pieces.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tetris/queues/pattern.hpp"

namespace perflab::tetris {

// As a set of saves, this bit stands for playing out the queue with no piece left.
inline constexpr PieceSet no_save = 1U << piece_count;

// Work that has a bit for each queue takes no more than this.
inline constexpr std::uint64_t most_queues = 1U << 28;

// Describes queues by a machine that may be in several states at once.
struct QueueRule {
  using State = std::uint64_t;

  int length = 0;
  std::vector<State> starts;

  // Adds the states that follow one when a piece is drawn at this place in the queue.
  std::function<void(State, Piece, int place, std::vector<State>& following)> step;

  // The saves of a queue that ends in this state. With none, it is no queue of the set.
  std::function<PieceSet(State)> saves = [](State) { return no_save; };
};

class QueueGraph {
 public:
  using NodeId = std::uint32_t;
  static constexpr NodeId nowhere = 0;

  struct Node {
    std::array<NodeId, piece_count> next{};
    PieceSet pieces = 0;  // Those that lead on. An end has none.
    PieceSet saves = 0;   // Of all the queues from here.

    // The queues from here. It stops at the largest 64-bit number.
    std::uint64_t count = 0;
  };

  // Both throw InputError if the graph would be too large.
  explicit QueueGraph(const QueueRule& rule);

  // The distinct starts of this length of the pattern's queues.
  QueueGraph(const Pattern& pattern, int length);

  int length() const { return length_; }
  NodeId root() const { return root_; }
  const Node& operator[](NodeId node) const { return nodes_[node]; }
  std::size_t node_count() const { return nodes_.size(); }

  // The number of queues. Throws InputError if that is more than `most`.
  std::uint64_t count(std::uint64_t most = most_queues) const;

  std::string queue_at(std::uint64_t number) const;

  // Whether every queue of the other starts one of these.
  bool includes(const QueueGraph& other) const;

 private:
  std::vector<Node> nodes_;
  NodeId root_ = nowhere;
  int length_;
};

}  // namespace perflab::tetris
