// Finds all solutions: by tiling the field and then looking for each tiling's order, or else by
// playing every move.
#include "common/error.hpp"
#include "tetris/engine.hpp"
#include "tetris/search/assembler.hpp"
#include "tetris/search/forward_paths.hpp"
#include "tetris/search/tilings.hpp"

namespace perflab::tetris {
namespace {

struct Finds {
  SolutionList solutions;
  WorkCounters counters;
};

using Finder = std::function<Finds(std::uint64_t task, std::size_t worker)>;

enum class Method : std::uint8_t { forward = 1, tiling = 2 };

// Adds the finds of the tasks that are not done yet.
void collect(Method method, std::uint64_t tasks, const Finder& find, SolutionSet& set,
             TaskRunner& runner) {
  const std::uint64_t plan = (tasks << 8) | static_cast<std::uint64_t>(method);
  if (set.resumption.plan != plan) {
    set.solutions = SolutionList(set.puzzle->height);
    set.resumption = {.plan = plan};
  }

  const auto task = [&](std::uint64_t index, std::size_t worker) -> TaskRunner::Commit {
    return [&set, &runner, finds = std::make_shared<Finds>(find(index, worker))] {
      set.solutions.add_all(finds->solutions);
      set.counters += finds->counters;
      ++set.resumption.tasks_done;
      runner.save_if_due([&set](const auto& path) { set.save(path); });
    };
  };
  set.stopped = !runner.run({.what = "the search"}, set.resumption.tasks_done, tasks, task);
}

void search_tilings(const Tilings& tilings, SolutionSet& set, TaskRunner& runner) {
  const Puzzle& puzzle = *set.puzzle;

  const auto find = [&](std::uint64_t part, std::size_t /*worker*/) {
    Assembler assembler(puzzle.mover, puzzle.start);
    Finds finds{SolutionList(puzzle.height), {}};
    tilings.for_each(part, runner, [&](std::span<const Placement> tiling, PieceSet possible) {
      ++finds.counters.tilings;
      if (const PieceSet saves = assembler.saves(tiling, puzzle.orders, possible); saves != 0) {
        finds.solutions.add({{tiling.begin(), tiling.end()}, saves});
      }
    });
    return finds;
  };
  collect(Method::tiling, tilings.part_count(), find, set, runner);
}

void search_forward(const Engine& engine, SolutionSet& set, TaskRunner& runner) {
  const std::vector<Placement> firsts = first_placements(*set.puzzle);
  std::vector<std::unique_ptr<ForwardPaths>> searches(runner.workers());

  const auto find = [&](std::uint64_t first, std::size_t worker) {
    std::unique_ptr<ForwardPaths>& search = searches[worker];
    if (!search) {
      search = std::make_unique<ForwardPaths>(engine, *set.puzzle, runner);
    }

    const std::uint64_t boards_before = search->boards_played();
    SolutionList solutions = search->starting_with(firsts[first]);
    return Finds{std::move(solutions), {.boards = search->boards_played() - boards_before}};
  };
  collect(Method::forward, firsts.size(), find, set, runner);
}

void search(const Engine& engine, SolutionSet& set, TaskRunner& runner) {
  const bool is_setup = set.puzzle->problem.aim == Aim::setup;
  std::optional<Tilings> tilings =
      engine.tiling_first || is_setup ? Tilings::of(*set.puzzle, runner) : std::nullopt;

  if (tilings) {
    tilings->split_into_parts();
    search_tilings(*tilings, set, runner);
  } else if (is_setup) {
    throw InputError("the target can be cut up in too many ways; make it or its margin smaller");
  } else {
    search_forward(engine, set, runner);
  }
}

}  // namespace

SolutionSet Engine::path(const Problem& problem, const RunControl& control) const {
  SolutionSet set(std::make_shared<const Puzzle>(problem, move_search));
  set.stopped = true;

  TaskRunner runner(control);
  if (const std::optional<std::filesystem::path> path = runner.earlier_checkpoint()) {
    set = SolutionSet::load_checkpoint(*path, set.puzzle->problem);
  }
  if (!set.stopped) {
    return set;
  }

  try {
    search(*this, set, runner);
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the set is still marked as stopped
  }
  runner.save([&set](const auto& path) { set.save(path); });
  return set;
}

}  // namespace perflab::tetris
