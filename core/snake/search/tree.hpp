// The statistics of MCTS. Moves are simultaneous, so at each node every snake is a bandit of its
// own, which knows nothing of the others' choices ("decoupled UCT").
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/random.hpp"
#include "snake/simulator/moves.hpp"

namespace perflab::snake {

class SearchTree {
 public:
  using Node = std::uint32_t;
  static constexpr Node root = 0;

  SearchTree();

  // Leaves only a root without visits.
  void reset(int seats);

  std::optional<Node> child(Node parent, JointMove moves) const;

  // Does nothing once the tree is full.
  void add_child(Node parent, JointMove moves);

  // A move that is untried, or else the one whose reward has the highest upper confidence bound.
  Move choose(Node node, int seat, const MoveList& moves, Random& random) const;

  // A reward is from 0 to 1.
  void record(Node node, int seat, Move move, float reward);

  Move most_visited(Node node, int seat, const MoveList& moves) const;
  std::uint32_t visits(Node node, int seat, Move move) const;
  float mean_reward(Node node, int seat, Move move) const;

 private:
  struct Link {
    Node parent;
    JointMove moves;
    Node next_in_bucket;
  };

  struct Bandit {
    std::array<std::uint32_t, 4> visits;
    std::array<float, 4> means;
  };

  static std::size_t bucket_of(Node parent, JointMove moves);

  const Bandit& bandit(Node node, int seat) const { return bandits_[(node * seats_) + seat]; }

  std::size_t seats_ = 1;
  std::vector<Link> links_;
  std::vector<Bandit> bandits_;

  // Children are found by hashing, since eight snakes have thousands of joint moves. The root is
  // nobody's child, so it ends a chain.
  std::vector<Node> buckets_;
};

}  // namespace perflab::snake
