// Finds which queues win a game, for 64 neighbouring queues at once. Those that start alike share
// their first moves, and those that end alike share an entry of the memo.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>

#include "common/task_runner.hpp"
#include "tetris/queues/queue_graph.hpp"
#include "tetris/queues/queue_set.hpp"
#include "tetris/search/memo.hpp"

namespace perflab::tetris {

// A game is won in the state 0. any_move() passes on each state that a piece can lead to, until it
// is told true.
template <class Game>
concept PlacingGame = requires(const Game& game, bool (*visit)(typename Game::State)) {
  { game.start() } -> std::same_as<typename Game::State>;
  { game.any_move(game.start(), Piece::T, visit) } -> std::same_as<bool>;
};

template <PlacingGame Game>
class QueueWalk {
 public:
  // A bit for each queue of a word of a QueueSet.
  using Queues = std::uint64_t;
  using State = typename Game::State;

  QueueWalk(const Game& game, const QueueGraph& graph, bool hold, int memo_bits, TaskRunner& runner)
      : game_(game), graph_(graph), hold_(hold), memo_(memo_bits), poller_(runner) {}

  // Those of the asked queues of this word that win.
  Queues winners(std::uint64_t word, Queues asked = ~Queues{0}) {
    word_ = word;
    const Rest all{graph_.root(), -static_cast<std::int64_t>(word * QueueSet::word_size)};
    asked &= queues_of(all);
    if (!hold_) {
      return wins(game_.start(), nothing_held, all, asked);
    }

    Queues won = 0;
    for_each_draw(all, asked, [&](Piece piece, Rest rest, Queues own) {
      won |= wins(game_.start(), index_of(piece), rest, own);
    });
    return won;
  }

  std::uint64_t states_played() const { return poller_.steps(); }

 private:
  static constexpr int nothing_held = piece_count;

  // The queues that are left after some draws. The first has this bit, which may be outside the
  // word.
  struct Rest {
    QueueGraph::NodeId node;
    std::int64_t first_bit;
  };

  static Queues bits_below(std::int64_t bit) {
    return bit >= QueueSet::word_size ? ~Queues{0}
                                      : (Queues{1} << std::max<std::int64_t>(bit, 0)) - 1;
  }

  static Queues shifted(Queues queues, std::int64_t bits) {
    return bits >= 0 ? queues << bits : queues >> -bits;
  }

  Queues queues_of(Rest rest) const {
    const auto count = static_cast<std::int64_t>(graph_[rest.node].count);
    return bits_below(rest.first_bit + count) & ~bits_below(rest.first_bit);
  }

  template <class Visit>
  void for_each_draw(Rest rest, Queues asked, const Visit& visit) const {
    const QueueGraph::Node& node = graph_[rest.node];
    for (unsigned left = node.pieces; left != 0 && asked != 0; left &= left - 1) {
      const int piece = std::countr_zero(left);
      const Rest next{node.next[piece], rest.first_bit};
      rest.first_bit += static_cast<std::int64_t>(graph_[next.node].count);

      if (const Queues own = asked & bits_below(rest.first_bit); own != 0) {
        visit(all_pieces[piece], next, own);
        asked ^= own;
      }
    }
  }

  Queues wins(State state, int held, Rest rest, Queues asked) {
    if (state == 0) {
      return asked;
    }

    // A small node's queues are counted from its first, so that its entry serves every word.
    const bool is_small = graph_[rest.node].count <= QueueSet::word_size;
    const std::int64_t origin = is_small ? rest.first_bit : 0;

    // The held piece takes 3 bits of the key, the node 32, and a large node's word the rest.
    const std::uint64_t key = ((is_small ? 0 : word_) << 35) | (Queues{rest.node} << 3) | held;

    typename Memo<State>::Known known = memo_.find(state, key);
    if (const Queues unknown = asked & ~shifted(known.examined, origin); unknown != 0) {
      known.won |= shifted(play(state, held, rest, unknown), -origin);
      known.examined |= shifted(unknown, -origin);
      memo_.store(state, key, known);
    }
    return asked & shifted(known.won, origin);
  }

  Queues play(State state, int held, Rest rest, Queues asked) {
    poller_.step();

    Queues won = held == nothing_held ? 0 : play_held(state, held, rest, asked);
    for_each_draw(rest, asked & ~won, [&](Piece piece, Rest next, Queues own) {
      // Playing a piece like the held one leads to what play_held() has tried.
      if (index_of(piece) != held) {
        game_.any_move(state, piece, [&](State after) {
          won |= wins(after, held, next, own & ~won);
          return (own & ~won) == 0;
        });
      }
    });
    return won;
  }

  Queues play_held(State state, int held, Rest rest, Queues asked) {
    const bool is_last = graph_[rest.node].pieces == 0;

    Queues won = 0;
    game_.any_move(state, all_pieces[held], [&](State after) {
      won |= is_last && after == 0 ? asked : 0;
      for_each_draw(rest, asked & ~won, [&](Piece piece, Rest next, Queues own) {
        won |= wins(after, index_of(piece), next, own);
      });
      return won == asked;
    });
    return won;
  }

  const Game& game_;
  const QueueGraph& graph_;
  bool hold_;
  Memo<State> memo_;
  StopPoller poller_;
  std::uint64_t word_ = 0;
};

}  // namespace perflab::tetris
