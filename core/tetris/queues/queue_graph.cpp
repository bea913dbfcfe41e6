#include "tetris/queues/queue_graph.hpp"

#include <fmt/format.h>

#include <limits>
#include <map>
#include <set>
#include <utility>

#include "common/error.hpp"

namespace perflab::tetris {
namespace {

using Node = QueueGraph::Node;
using NodeId = QueueGraph::NodeId;
using States = std::vector<QueueRule::State>;

constexpr std::uint64_t countless = std::numeric_limits<std::uint64_t>::max();

// The memory that building a graph may take, and about what each entry of its maps costs.
constexpr std::size_t most_bytes = 1 << 28;
constexpr std::size_t entry_bytes = 96;

// Makes a node for each set of states, and merges those that turn out alike.
class Builder {
 public:
  Builder(const QueueRule& rule, std::vector<Node>& nodes)
      : rule_(rule), nodes_(nodes), by_states_(rule.length + 1) {}

  NodeId node_of(States states, int place) {
    if (states.empty()) {
      return QueueGraph::nowhere;
    }

    std::ranges::sort(states);
    states.erase(std::unique(states.begin(), states.end()), states.end());
    if (const auto known = by_states_[place].find(states); known != by_states_[place].end()) {
      return known->second;
    }

    spend(entry_bytes + (states.size() * sizeof(QueueRule::State)));
    const NodeId id = merged(place == rule_.length ? end_of(states) : fork_of(states, place));
    by_states_[place].emplace(std::move(states), id);
    return id;
  }

 private:
  Node end_of(const States& states) const {
    Node end{.count = 1};
    for (const QueueRule::State state : states) {
      end.saves |= rule_.saves(state);
    }
    return end;
  }

  Node fork_of(const States& states, int place) {
    Node fork;
    for (const Piece piece : all_pieces) {
      States following;
      for (const QueueRule::State state : states) {
        rule_.step(state, piece, place, following);
      }

      const NodeId next = node_of(std::move(following), place + 1);
      fork.next.at(index_of(piece)) = next;
      fork.pieces |= next == QueueGraph::nowhere ? 0 : set_of(piece);
      fork.saves |= nodes_[next].saves;
      fork.count += std::min(nodes_[next].count, countless - fork.count);
    }
    return fork;
  }

  NodeId merged(const Node& node) {
    if (node.saves == 0) {
      return QueueGraph::nowhere;
    }

    const auto [entry, is_new] = by_content_.try_emplace({node.next, node.saves}, nodes_.size());
    if (is_new) {
      spend(entry_bytes + sizeof(Node));
      nodes_.push_back(node);
    }
    return entry->second;
  }

  void spend(std::size_t bytes) {
    bytes_ += bytes;
    if (bytes_ > most_bytes) {
      throw InputError("the pattern has too many different queues to keep; split it into parts");
    }
  }

  const QueueRule& rule_;
  std::vector<Node>& nodes_;
  std::vector<std::map<States, NodeId>> by_states_;
  std::map<std::pair<std::array<NodeId, piece_count>, PieceSet>, NodeId> by_content_;
  std::size_t bytes_ = 0;
};

// A state is an alternative, and in its low byte the pieces that are gone from the bag.
QueueRule rule_of(const Pattern& pattern, int length) {
  QueueRule rule{.length = length, .starts = {}, .step = {}};
  for (std::size_t alternative = 0; alternative < pattern.alternatives(); ++alternative) {
    rule.starts.push_back(alternative << 8);
  }

  rule.step = [&pattern, length](QueueRule::State state, Piece piece, int place,
                                 States& following) {
    const std::size_t alternative = state >> 8;
    const auto gone = static_cast<PieceSet>(state);
    if (contains(pattern.draw(alternative, place).bag & ~gone, piece)) {
      const bool keeps_bag = place + 1 < length && !pattern.draw(alternative, place + 1).opens_bag;
      following.push_back((alternative << 8) | (keeps_bag ? gone | set_of(piece) : 0));
    }
  };
  return rule;
}

}  // namespace

QueueGraph::QueueGraph(const QueueRule& rule) : nodes_(1), length_(rule.length) {
  root_ = Builder(rule, nodes_).node_of(rule.starts, 0);
}

QueueGraph::QueueGraph(const Pattern& pattern, int length)
    : QueueGraph(rule_of(pattern, std::min(length, pattern.length()))) {}

std::uint64_t QueueGraph::count(std::uint64_t most) const {
  const std::uint64_t count = nodes_[root_].count;
  if (count > most) {
    throw InputError(
        fmt::format("the pattern has {}{} queues, and the limit is {}; fix some of its pieces",
                    count == countless ? "over " : "", count, most));
  }
  return count;
}

std::string QueueGraph::queue_at(std::uint64_t number) const {
  std::string queue;
  for (const Node* node = &nodes_[root_]; node->pieces != 0;) {
    std::size_t piece = 0;
    while (number >= nodes_[node->next.at(piece)].count) {
      number -= nodes_[node->next.at(piece++)].count;
    }
    queue += piece_letters[piece];
    node = &nodes_[node->next.at(piece)];
  }
  return queue;
}

bool QueueGraph::includes(const QueueGraph& other) const {
  std::set<std::pair<NodeId, NodeId>> seen;
  std::vector<std::pair<NodeId, NodeId>> waiting{{root_, other.root_}};
  while (!waiting.empty()) {
    const Node& own = nodes_[waiting.back().first];
    const Node& theirs = other[waiting.back().second];
    waiting.pop_back();
    if ((theirs.pieces & ~own.pieces) != 0) {
      return false;
    }

    for (int piece = 0; piece < piece_count; ++piece) {
      const std::pair next{own.next.at(piece), theirs.next.at(piece)};
      if (next.second != nowhere && seen.insert(next).second) {
        waiting.push_back(next);
      }
    }
  }
  return true;
}

}  // namespace perflab::tetris
