#include "tetris/queues/hold.hpp"

#include <fmt/format.h>

#include "common/error.hpp"

namespace perflab::tetris {
namespace {

using State = QueueRule::State;
using States = std::vector<State>;

// A state is a node, and the index of the held piece.
constexpr int nothing_held = piece_count;

State state_of(QueueGraph::NodeId node, int held) { return (State{node} << 8) | held; }
QueueGraph::NodeId node_of(State state) { return state >> 8; }
int held_in(State state) { return static_cast<int>(state & 0xFF); }

void add_if_somewhere(QueueGraph::NodeId node, int held, States& states) {
  if (node != QueueGraph::nowhere) {
    states.push_back(state_of(node, held));
  }
}

void hold_the_next(const QueueGraph& queues, QueueGraph::NodeId node, States& states) {
  for (int piece = 0; piece < piece_count; ++piece) {
    add_if_somewhere(queues[node].next.at(piece), piece, states);
  }
  if (queues[node].pieces == 0) {
    states.push_back(state_of(node, nothing_held));
  }
}

}  // namespace

QueueGraph hold(const QueueGraph& queues, int pieces) {
  if (pieces < 1 || pieces > queues.length()) {
    throw InputError(fmt::format("queues of {} pieces cannot play {}; choose from 1 to {}",
                                 queues.length(), pieces, queues.length()));
  }

  QueueRule rule{.length = pieces, .starts = {}, .step = {}};
  hold_the_next(queues, queues.root(), rule.starts);

  rule.step = [&queues](State state, Piece played, int /*place*/, States& following) {
    add_if_somewhere(queues[node_of(state)].next.at(index_of(played)), held_in(state), following);
    if (held_in(state) == index_of(played)) {
      hold_the_next(queues, node_of(state), following);
    }
  };
  rule.saves = [](State state) { return static_cast<PieceSet>(1U << held_in(state)); };
  return QueueGraph(rule);
}

QueueGraph without_saves(const QueueGraph& orders) {
  const auto step = [&orders](State state, Piece piece, int /*place*/, States& following) {
    add_if_somewhere(orders[node_of(state)].next.at(index_of(piece)), nothing_held, following);
  };
  return QueueGraph(
      {.length = orders.length(), .starts = {state_of(orders.root(), nothing_held)}, .step = step});
}

QueueGraph unhold(const QueueGraph& orders, bool with_save) {
  QueueRule rule{.length = orders.length() + (with_save ? 1 : 0),
                 .starts = {state_of(orders.root(), nothing_held)},
                 .step = {}};

  rule.step = [&orders](State state, Piece drawn, int place, States& following) {
    if (place == 0) {
      following.push_back(state_of(node_of(state), index_of(drawn)));
      return;
    }
    const QueueGraph::Node& node = orders[node_of(state)];
    add_if_somewhere(node.next.at(index_of(drawn)), held_in(state), following);
    add_if_somewhere(node.next.at(held_in(state)), index_of(drawn), following);
  };
  rule.saves = [&orders, with_save](State state) -> PieceSet {
    const bool ends = contains(orders[node_of(state)].pieces, all_pieces.at(held_in(state)));
    return with_save || ends ? no_save : 0;
  };
  return QueueGraph(rule);
}

}  // namespace perflab::tetris
