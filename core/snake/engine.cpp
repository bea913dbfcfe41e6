#include "snake/engine.hpp"

#include <fmt/format.h>

#include "common/error.hpp"
#include "common/task_runner.hpp"
#include "snake/simulator/form.hpp"

namespace perflab::snake {
namespace {

bool is_standard_duel(const Position& position) {
  return position.width == standard_side && position.height == standard_side &&
         !position.rules.solo && position.seats() == 2 && position.snakes[0].length() > 1 &&
         position.snakes[1].length() > 1;
}

Searcher searcher_for(const Position& position, const Effort& effort) {
  if (effort.searcher != Searcher::automatic) {
    return effort.searcher;
  }
  return effort.limits.depth ? Searcher::alpha_beta : default_searcher(position.seats());
}

}  // namespace

const Routines& Engine::routines_for(const Position& position) const {
  if (position.seats() > usual_seats) {
    return crowd_routines();
  }

  // One bit is the square outside the board.
  if (position.squares() >= WordPair::capacity) {
    return large_board_routines();
  }
  return is_standard_duel(position) ? duel : small_board;
}

Step Engine::step(const Position& position, std::span<const Move> moves) const {
  position.check();
  if (moves.size() != position.snakes.size()) {
    throw InputError(fmt::format("there are {} snakes, but {} moves; give one for each",
                                 position.seats(), moves.size()));
  }

  JointMove joint;
  for (int seat = 0; seat < position.seats(); ++seat) {
    joint = joint.with(seat, moves[seat]);
  }
  MovedSnakes moved = routines_for(position).play_turn(position, joint);

  Step step{.position = position};
  step.position.turn += 1;
  step.position.food = std::move(moved.food);
  step.position.snakes.clear();
  for (int seat = 0; seat < position.seats(); ++seat) {
    if (moved.living.has(seat)) {
      step.position.snakes.push_back(moved.snakes[seat]);
    } else {
      step.eliminations.push_back(explain_elimination(position, moved.snakes, seat));
    }
  }
  return step;
}

WalkCounts Engine::walk(const Position& position, const WalkPlan& plan) const {
  position.check();
  check_depth(plan.depth);
  return routines_for(position).walk(position, plan);
}

std::vector<std::uint64_t> Engine::perft(const Position& position, int depth,
                                         const RunControl& control) const {
  check_depth(depth);
  std::string stage;
  TaskRunner runner(control);

  // Every part repeats the plies down to the split, so that is just deep enough to fill them.
  const int split_ply = position.seats() > 3 ? 1 : 4 - (position.seats() / 2);

  std::vector<std::uint64_t> counts;
  for (int own_depth = 1; own_depth <= depth; ++own_depth) {
    const std::size_t parts = own_depth > split_ply ? 64 : 1;
    std::uint64_t count = 0;

    const auto walk_part = [&](std::uint64_t part, std::size_t /*worker*/) -> TaskRunner::Commit {
      const WalkPlan plan{.depth = own_depth,
                          .split_ply = split_ply,
                          .parts = parts,
                          .part = part,
                          .monitor = &runner};
      return [&count, own = walk(position, plan).going_on.at(own_depth)] { count += own; };
    };

    stage = fmt::format("depth {}", own_depth);
    if (!runner.run({.what = stage}, 0, parts, walk_part)) {
      break;
    }
    counts.push_back(count);
  }
  return counts;
}

Decision Engine::search(const Position& position, int seat, const Effort& effort,
                        SearchMemory& memory, const RunControl& control) const {
  position.check();
  effort.check(control);
  if (seat < 0 || seat >= position.seats()) {
    throw InputError(fmt::format("no snake has seat {}", seat));
  }

  const SearchTask task{position, seat, effort, control, switches, memory};
  const Routines& routines = routines_for(position);
  const bool is_mcts = searcher_for(position, effort) == Searcher::mcts;
  return is_mcts ? routines.mcts(task) : routines.alpha_beta(task);
}

}  // namespace perflab::snake
