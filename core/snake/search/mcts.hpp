// Monte Carlo tree search, in which every snake plays for itself. A descent ends at the first state
// that is not in the tree, and area control stands in for a playout.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "snake/search/candidates.hpp"
#include "snake/search/flood_fill.hpp"
#include "snake/search/task.hpp"

namespace perflab::snake {

template <class Form>
class Mcts {
 public:
  static Decision run(const SearchTask& task) { return Mcts(task).search(); }

 private:
  using State = typename Form::State;
  using Node = SearchTree::Node;
  using Rewards = std::array<float, Form::seats>;

  // A lead of this many points makes a snake e times as likely to win.
  static constexpr float points_per_e = 120;

  // For each of the last snakes, if they die together.
  static constexpr float draw_reward = 0.1F;

  explicit Mcts(const SearchTask& task) : task_(task) { tree_.reset(task.position.seats()); }

  Decision search() {
    const State& start = simulator_.start();
    const MoveList own = candidates<Form>(simulator_.begin_turn(start))[task_.seat];
    const bool is_forced = own.size == 1 && task_.effort.hurries_forced_move;
    while (!is_forced && !budget_.is_spent()) {
      descend(start, SearchTree::root, 1);
    }

    const Move move = tree_.most_visited(SearchTree::root, task_.seat, own);
    const float reward = tree_.mean_reward(SearchTree::root, task_.seat, move);
    return {.move = move,
            .searcher = Searcher::mcts,
            .depth = deepest_,
            .nodes = budget_.nodes(),
            .score = static_cast<int>(std::lround(1000 * reward)),
            .line = main_line(),
            .stopped = budget_.was_stopped()};
  }

  Rewards descend(const State& state, Node node, int ply) {
    const auto turn = simulator_.begin_turn(state);
    const Candidates<Form> lists = candidates<Form>(turn);
    JointMove moves;
    for (const int seat : simulator_.playing(state)) {
      moves = moves.with(seat, tree_.choose(node, seat, lists[seat], random_));
    }

    const State next = simulator_.finish_turn(turn, moves);
    budget_.count_node();
    deepest_ = std::max(deepest_, ply);

    Rewards rewards{};
    if (is_over(next)) {
      rewards = final_rewards(state, next);
    } else if (const auto child = tree_.child(node, moves); child && !budget_.is_spent()) {
      rewards = descend(next, *child, ply + 1);
    } else {
      rewards = estimate(next);
      if (!child && ply < max_depth) {
        tree_.add_child(node, moves);
      }
    }

    for (const int seat : simulator_.playing(state)) {
      tree_.record(node, seat, moves[seat], rewards[seat]);
    }
    return rewards;
  }

  bool is_over(const State& state) const {
    return is_solo_ ? !state.living.any() : !state.living.several();
  }

  Rewards final_rewards(const State& before, const State& after) const {
    const bool is_draw = !after.living.any();

    Rewards rewards{};
    for (const int seat : is_draw ? before.living : after.living) {
      rewards[seat] = is_draw ? draw_reward : 1;
    }
    return rewards;
  }

  // Each snake's chance to win. One that only has to survive is measured against an empty board.
  Rewards estimate(const State& state) const {
    const auto territories = flood_fill_.survey(state);
    const int alone = evaluate({.squares = task_.position.squares()}, 0, full_health, false);

    std::array<int, Form::seats> points{};
    int most = std::numeric_limits<int>::min();
    for (const int seat : simulator_.playing(state)) {
      const auto& front = state.snakes[seat].front;
      points[seat] = evaluate(territories[seat], front.length, front.health, !is_solo_);
      most = std::max(most, points[seat]);
    }

    Rewards weights{};
    float total = 0;
    for (const int seat : simulator_.playing(state)) {
      const int lead = points[seat] - (is_solo_ ? alone : most);
      weights[seat] = std::exp(static_cast<float>(lead) / points_per_e);
      total += weights[seat];
    }
    for (const int seat : simulator_.playing(state)) {
      weights[seat] = is_solo_ ? (1 + weights[seat]) / 2 : weights[seat] / total;
    }
    return weights;
  }

  // Every snake's most visited move, for as long as the tree has tried ours.
  Line main_line() {
    Line line;
    State state = simulator_.start();
    for (std::optional<Node> node = SearchTree::root; node && state.living.has(task_.seat);) {
      const auto turn = simulator_.begin_turn(state);
      const Candidates<Form> lists = candidates<Form>(turn);

      JointMove moves;
      for (const int seat : simulator_.playing(state)) {
        moves = moves.with(seat, tree_.most_visited(*node, seat, lists[seat]));
      }
      if (tree_.visits(*node, task_.seat, moves[task_.seat]) == 0) {
        break;
      }

      line.turns[line.length++] = moves;
      state = simulator_.finish_turn(turn, moves);
      node = tree_.child(*node, moves);
    }
    return line;
  }

  const SearchTask& task_;
  NodeBudget budget_{task_};
  bool is_solo_ = !Form::is_duel && task_.is_solo();
  Simulator<Form> simulator_{task_.position};
  FloodFill<Form> flood_fill_{simulator_};
  SearchTree& tree_ = task_.memory.tree;
  Random random_{task_.effort.seed};
  int deepest_ = 0;
};

}  // namespace perflab::snake
