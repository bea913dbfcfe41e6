// Paranoid search by iterative deepening. In each turn we move first, and then all rivals, who
// have seen our move, choose together what is worst for us.
#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "snake/search/candidates.hpp"
#include "snake/search/flood_fill.hpp"
#include "snake/search/keys.hpp"
#include "snake/search/ordering.hpp"
#include "snake/search/task.hpp"

namespace perflab::snake {

template <class Form>
class AlphaBeta {
 public:
  static Decision run(const SearchTask& task) { return AlphaBeta(task).deepen(); }

 private:
  using State = typename Form::State;
  using Entry = TranspositionTable::Entry;

  static constexpr int infinity = std::numeric_limits<int>::max();

  // A value outside it is only a bound.
  struct Window {
    int alpha = -infinity;
    int beta = infinity;
  };

  // A state whose moves are being tried.
  struct Node {
    const State& state;
    typename Simulator<Form>::Turn turn;
    int ply;
    PathKey path;
    Candidates<Form> lists = {};
    Entry entry = {};
  };

  explicit AlphaBeta(const SearchTask& task) : task_(task) { table_.begin_search(); }

  Decision deepen() {
    const State& start = simulator_.start();
    const MoveList own = candidates<Form>(simulator_.begin_turn(start))[task_.seat];
    const bool is_forced = own.size == 1 && task_.effort.hurries_forced_move;
    const int last_depth = is_forced ? 0 : task_.effort.limits.depth.value_or(max_depth);

    Decision decision{.move = own.moves[0], .searcher = Searcher::alpha_beta};
    for (depth_ = 1; depth_ <= last_depth; ++depth_) {
      const int score = choose_move(start, 0, {}, {});
      if (budget_.is_spent()) {
        break;
      }

      decision.move = lines_[0].turns[0][task_.seat];
      decision.depth = depth_;
      decision.nodes = budget_.nodes();
      decision.score = score;
      decision.line = lines_[0];
      budget_.report(decision);

      // No deeper search can change a forced end, so it is run only if its depth was asked for.
      if (decision.verdict() != Verdict::open && !task_.effort.limits.depth) {
        break;
      }
    }

    decision.nodes = budget_.nodes();
    decision.stopped = budget_.was_stopped();
    return decision;
  }

  // Our half of a turn: the highest value.
  int choose_move(const State& state, int ply, PathKey path, Window window) {
    // 1. A bound from the same state in this iteration may settle it.
    const std::uint64_t key = task_.switches.transpositions ? path.of<Form>(state, ply) : 0;
    const Entry* known = task_.switches.transpositions ? table_.find(key) : nullptr;
    if (known != nullptr && known->depth == depth_) {
      if (known->lower >= window.beta || known->upper <= window.alpha) {
        return known->lower >= window.beta ? known->lower : known->upper;
      }
    }

    // 2. Try the likeliest moves first.
    Node node{state, simulator_.begin_turn(state), ply, path};
    node.entry = known != nullptr ? *known : Entry{};
    order_moves(node, known != nullptr);

    // 3. Once a move is better than the rivals need allow, the others cannot matter.
    int best = -infinity;
    for (const Move move : node.lists[task_.seat]) {
      const int value = choose_reply(node, move, {std::max(window.alpha, best), window.beta});
      if (value > best) {
        best = value;
        node.entry.best = move;
        copy_line(lines_[ply], reply_lines_[ply], ply);
      }
      if ((task_.switches.alpha_beta && best >= window.beta) || budget_.is_spent()) {
        break;
      }
    }

    // 4. Keep what was learnt.
    if (best > window.alpha) {
      reward(node, task_.seat, node.entry.best);
    }
    if (task_.switches.transpositions && !budget_.is_spent()) {
      node.entry.key = key;
      node.entry.depth = depth_;
      node.entry.lower = best > window.alpha ? best : -infinity;
      node.entry.upper = best < window.beta ? best : infinity;
      table_.store(node.entry);
    }
    return best;
  }

  // The rivals' half: the lowest value. Once one reply holds us to what another move already
  // gives, the others cannot matter.
  int choose_reply(Node& node, Move move, Window window) {
    ShortJointMove& best_reply = node.entry.replies[static_cast<int>(move)];
    const unsigned move_bit = 1U << static_cast<int>(move);

    Candidates<Form> lists = node.lists;
    if ((node.entry.replied & move_bit) != 0) {
      for (const int seat : simulator_.playing(node.state)) {
        put_first(lists[seat], best_reply[seat]);
      }
    }
    lists[task_.seat] = MoveList::only(move);

    int worst = infinity;
    for_each_joint_move(lists, [&](JointMove moves) {
      const int value = play(node, moves, {window.alpha, std::min(window.beta, worst)});
      if (value < worst) {
        worst = value;
        best_reply = ShortJointMove(moves);
        copy_line(reply_lines_[node.ply], lines_[node.ply + 1], node.ply + 1);
        reply_lines_[node.ply].turns[node.ply] = moves;
      }
      return !(task_.switches.alpha_beta && worst <= window.alpha) && !budget_.is_spent();
    });

    node.entry.replied |= move_bit;
    for (const int seat : simulator_.playing(node.state)) {
      if (seat != task_.seat && worst < window.beta) {
        reward(node, seat, best_reply[seat]);
      }
    }
    return worst;
  }

  int play(const Node& node, JointMove moves, Window window) {
    const State state = simulator_.finish_turn(node.turn, moves);
    const int ply = node.ply + 1;
    budget_.count_node();
    lines_[ply].length = ply;

    const bool has_rivals = state.living.without(task_.seat).any();
    if (!state.living.has(task_.seat)) {
      return (has_rivals || is_solo_ ? loss_score : draw_score) + ply;
    }
    if (!has_rivals && !is_solo_) {
      return win_score - ply;
    }
    if (ply == depth_ || budget_.is_spent()) {
      return score_of(state);
    }

    const bool has_key = task_.switches.transpositions;
    const PathKey path =
        has_key ? node.path.extended(simulator_, node.state, state, ply) : PathKey();
    return choose_move(state, ply, path, window);
  }

  // Our evaluation, less that of the strongest rival.
  int score_of(const State& state) const {
    const auto territories = flood_fill_.survey(state);
    const auto value_of = [&](int seat) {
      const auto& front = state.snakes[seat].front;
      return evaluate(territories[seat], front.length, front.health, !is_solo_);
    };
    if (is_solo_) {
      return value_of(task_.seat);
    }

    int strongest = -infinity;
    int further_rivals = -1;
    for (const int rival : state.living.without(task_.seat)) {
      strongest = std::max(strongest, value_of(rival));
      ++further_rivals;
    }
    return value_of(task_.seat) - strongest - (elimination_bonus * further_rivals);
  }

  void order_moves(Node& node, bool has_entry) const {
    node.lists = candidates<Form>(node.turn);
    if (task_.switches.history) {
      for (const int seat : simulator_.playing(node.state)) {
        history_.sort(seat, node.state.snakes[seat].front.square(), node.lists[seat]);
      }
    }
    if (has_entry) {
      put_first(node.lists[task_.seat], node.entry.best);
    }
  }

  void reward(const Node& node, int seat, Move move) {
    if (task_.switches.history) {
      history_.reward(seat, node.state.snakes[seat].front.square(), move, depth_ - node.ply);
    }
  }

  static void copy_line(Line& to, const Line& from, int first_ply) {
    for (int ply = first_ply; ply < from.length; ++ply) {
      to.turns[ply] = from.turns[ply];
    }
    to.length = from.length;
  }

  const SearchTask& task_;
  NodeBudget budget_{task_};
  bool is_solo_ = !Form::is_duel && task_.is_solo();
  Simulator<Form> simulator_{task_.position};
  FloodFill<Form> flood_fill_{simulator_};
  TranspositionTable& table_ = task_.memory.table;
  History<Form> history_;
  int depth_ = 0;

  // The best line from each ply on: over all our moves, and after the one that is being tried.
  std::array<Line, max_depth + 1> lines_;
  std::array<Line, max_depth> reply_lines_;
};

}  // namespace perflab::snake
