// Plays every sequence of joint moves to a depth. It is the simulator's test and its benchmark.
#pragma once

#include <array>
#include <type_traits>

#include "snake/routines.hpp"
#include "snake/simulator/simulator.hpp"

namespace perflab::snake {

template <class Form, bool ByReference, bool SharesTurns>
class Walker {
 public:
  static WalkCounts run(const Position& position, const WalkPlan& plan) {
    Walker walker(position, plan);
    if (!position.is_over()) {
      walker.expand(walker.simulator_.start(), 0);
    }
    return walker.counts_;
  }

 private:
  using State = typename Form::State;
  using Passed = std::conditional_t<ByReference, const State&, State>;

  Walker(const Position& position, const WalkPlan& plan)
      : simulator_(position), plan_(plan), is_solo_(position.rules.solo) {
    for (const Move heading : all_moves) {
      // Opposite moves differ in their lowest bit.
      const auto backwards = static_cast<Move>(static_cast<int>(heading) ^ 1);
      for (const Move move : all_moves) {
        tries_[static_cast<int>(heading)].add_if(move, plan.turns_back || move != backwards);
      }
    }
  }

  // A call of its own, so that no compiler can skip building the states of the last ply.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the copy is a rung of the ladder
  [[gnu::noinline]] void visit(Passed state, int ply) {
    ++counts_.nodes;

    // In a crowd, the joint moves of one state alone can take minutes.
    if (Form::seats > usual_seats && counts_.nodes % (1 << 16) == 0 && plan_.monitor != nullptr) {
      plan_.monitor->check();
    }

    const bool goes_on = state.living.several() || (is_solo_ && state.living.any());
    counts_.going_on[ply] += static_cast<int>(goes_on);
    if (ply < plan_.depth && goes_on) {
      expand(state, ply);
    }
  }

  [[gnu::noinline]] void expand(const State& state, int ply) {
    if (is_left_out(ply)) {
      return;
    }

    std::array<MoveList, Form::seats> lists;
    lists.fill(MoveList::only(Move::up));
    for (const int seat : simulator_.playing(state)) {
      lists[seat] = tries_[static_cast<int>(state.snakes[seat].front.heading)];
    }

    if constexpr (SharesTurns) {
      const auto turn = simulator_.begin_turn(state);
      for_each_joint_move(lists, [&](JointMove moves) {
        visit(simulator_.finish_turn(turn, moves), ply + 1);
        return true;
      });
    } else {
      for_each_joint_move(lists, [&](JointMove moves) {
        State next = state;
        simulator_.step(next, moves);
        visit(next, ply + 1);
        return true;
      });
    }
  }

  bool is_left_out(int ply) {
    if (ply == plan_.split_ply) {
      return seen_at_split_++ % plan_.parts != plan_.part;
    }

    // With this much of the walk between them, the checks cost nothing in comparison.
    constexpr int plies_below_poll = Form::is_duel ? 4 : 1;
    constexpr std::size_t polls_between_checks = 64;
    if (plan_.depth - ply == plies_below_poll && plan_.monitor != nullptr &&
        ++polls_ % polls_between_checks == 0) {
      plan_.monitor->check();
    }
    return false;
  }

  Simulator<Form> simulator_;
  WalkPlan plan_;
  bool is_solo_;
  std::array<MoveList, 4> tries_{};
  std::size_t seen_at_split_ = 0;
  std::size_t polls_ = 0;
  WalkCounts counts_;
};

}  // namespace perflab::snake
