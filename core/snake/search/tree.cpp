#include "snake/search/tree.hpp"

#include <algorithm>
#include <cmath>

namespace perflab::snake {
namespace {

constexpr std::size_t max_bandits = 1 << 20;
constexpr std::size_t bucket_count = 1 << 17;

constexpr float exploration = 0.4F;

int index_of(Move move) { return static_cast<int>(move); }

}  // namespace

SearchTree::SearchTree() {
  links_.reserve(max_bandits);
  bandits_.reserve(max_bandits);
  buckets_.reserve(bucket_count);
}

void SearchTree::reset(int seats) {
  seats_ = seats;
  links_.assign(1, {});
  bandits_.assign(seats_, {});
  buckets_.assign(bucket_count, root);
}

std::size_t SearchTree::bucket_of(Node parent, JointMove moves) {
  return Random((std::uint64_t{parent} << 32) | moves.code()).below(bucket_count);
}

std::optional<SearchTree::Node> SearchTree::child(Node parent, JointMove moves) const {
  for (Node node = buckets_[bucket_of(parent, moves)]; node != root;) {
    const Link& link = links_[node];
    if (link.parent == parent && link.moves == moves) {
      return node;
    }
    node = link.next_in_bucket;
  }
  return std::nullopt;
}

void SearchTree::add_child(Node parent, JointMove moves) {
  if (bandits_.size() + seats_ > max_bandits) {
    return;
  }

  Node& first = buckets_[bucket_of(parent, moves)];
  links_.push_back({parent, moves, first});
  first = static_cast<Node>(links_.size() - 1);
  bandits_.resize(bandits_.size() + seats_);
}

Move SearchTree::choose(Node node, int seat, const MoveList& moves, Random& random) const {
  if (moves.size == 1) {
    return moves.moves[0];
  }

  const auto& [visits, means] = bandit(node, seat);
  const auto total = static_cast<float>(visits[0] + visits[1] + visits[2] + visits[3]);
  const float reach = exploration * std::sqrt(std::log(total + 1));

  // Without noise, the snakes would try their moves in step, and never meet in some pairs.
  std::uint64_t noise = random.next();
  Move best = moves.moves[0];
  float best_bound = -1;
  for (const Move move : moves) {
    const auto tries = static_cast<float>(visits[index_of(move)]);
    const float jitter = 1 + (static_cast<float>(noise & 0xFF) / 1024);
    noise >>= 8;

    const float bound =
        tries == 0 ? 100 * jitter : means[index_of(move)] + (reach * jitter / std::sqrt(tries));
    if (bound > best_bound) {
      best = move;
      best_bound = bound;
    }
  }
  return best;
}

void SearchTree::record(Node node, int seat, Move move, float reward) {
  auto& [visits, means] = bandits_[(node * seats_) + seat];
  const auto tries = static_cast<float>(++visits[index_of(move)]);
  means[index_of(move)] += (reward - means[index_of(move)]) / tries;
}

Move SearchTree::most_visited(Node node, int seat, const MoveList& moves) const {
  return *std::ranges::max_element(moves, {}, [&](Move move) { return visits(node, seat, move); });
}

std::uint32_t SearchTree::visits(Node node, int seat, Move move) const {
  return bandit(node, seat).visits[index_of(move)];
}

float SearchTree::mean_reward(Node node, int seat, Move move) const {
  return bandit(node, seat).means[index_of(move)];
}

}  // namespace perflab::snake
