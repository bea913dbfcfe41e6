#include "tetris/selections.hpp"

#include <fmt/format.h>

#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/cover.hpp"
#include "tetris/minimal/cover_search.hpp"
#include "tetris/search/builders.hpp"

namespace perflab::tetris {
namespace {

constexpr std::uint64_t most_counted_solutions = 1 << 21;

// Solutions in memory, those with the most queues first, and the queues of each.
struct Counted {
  std::vector<Solution> solutions;
  std::vector<QueueSet> builders;
};

Counted sorted(Counted counted) {
  std::vector<std::pair<std::int64_t, std::size_t>> ranking;
  ranking.reserve(counted.solutions.size());
  for (const Solution& solution : counted.solutions) {
    ranking.emplace_back(-std::int64_t{solution.queues}, ranking.size());
  }
  std::ranges::sort(ranking);

  Counted ranked;
  for (const auto& [negated_queues, index] : ranking) {
    ranked.solutions.push_back(std::move(counted.solutions[index]));
    ranked.builders.push_back(std::move(counted.builders[index]));
  }
  return ranked;
}

Counted counted_solutions(const SolutionSet& set, TaskRunner& runner) {
  const Puzzle& puzzle = *set.puzzle;
  check_cover_size(puzzle.queues, set.solutions.size());
  if (set.solutions.size() > most_counted_solutions) {
    throw InputError(fmt::format("the queues of at most {} solutions can be counted, not of {}",
                                 most_counted_solutions, set.solutions.size()));
  }

  Counted counted{.solutions = {}, .builders = std::vector<QueueSet>(set.solutions.size())};
  for (const Solution& solution : set.solutions) {
    counted.solutions.push_back(solution);
  }

  std::vector<Assembler> assemblers(runner.workers(), Assembler(puzzle.mover, puzzle.start));
  const auto task = [&](std::uint64_t index, std::size_t worker) -> TaskRunner::Commit {
    const Stages& stages = assemblers[worker].stages(counted.solutions[index].placements);
    counted.builders[index] = builders_of(stages, puzzle.queues, puzzle.problem.play.hold, runner);
    counted.solutions[index].queues = counted.builders[index].size();
    return [] {};
  };
  if (!runner.run({.what = "the solutions' queues"}, 0, counted.solutions.size(), task)) {
    throw Stopped();
  }
  return sorted(std::move(counted));
}

void check_whole(const SolutionSet& set) {
  if (set.cover) {
    throw InputError("these solutions are only a cover; start from all solutions");
  }
  if (set.stopped) {
    throw InputError("the search for these solutions was stopped; resume it first");
  }
}

SolutionSet cover_set(const SolutionSet& all, const Counted& counted, const Choice& choice,
                      std::size_t lower_bound) {
  SolutionSet set(all.puzzle);
  QueueSet covered{std::vector<std::uint64_t>(QueueSet::words_for(all.puzzle->queues.count()))};
  for (const std::uint32_t index : choice) {
    set.solutions.add(counted.solutions[index]);
    covered |= counted.builders[index];
  }

  set.cover = {all.solutions.size(), covered.size(), lower_bound};
  return set;
}

// The search's state goes into the checkpoint, beside all the solutions.
void finish_search(CoverSearch& search, const SolutionSet& set, TaskRunner& runner) {
  const auto save = [&](const std::filesystem::path& path) {
    set.save(path, {set.resumption.plan, set.resumption.tasks_done, search.state()});
  };

  try {
    while (!search.is_done()) {
      runner.report({.what = "the search for a minimum cover", .share = search.share_done()});
      runner.check();
      search.step();
      runner.save_if_due(save);
    }
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the search is just not done
  }
  runner.save(save);
}

}  // namespace

SolutionSet by_coverage(const SolutionSet& set, const RunControl& control) {
  SolutionSet ranked(set.puzzle);
  ranked.stopped = set.stopped;
  ranked.cover = set.cover;

  TaskRunner runner(control);
  for (const Solution& solution : counted_solutions(set, runner).solutions) {
    ranked.solutions.add(solution);
  }
  return ranked;
}

SolutionSet undominated(const SolutionSet& set, const RunControl& control) {
  check_whole(set);
  TaskRunner runner(control);
  const Counted counted = counted_solutions(set, runner);

  // Only an earlier solution can have all the queues of another.
  Choice kept;
  for (std::uint32_t index = 0; index < counted.builders.size(); ++index) {
    runner.check();
    const auto has_all = [&](std::uint32_t earlier) {
      return counted.builders[earlier].includes(counted.builders[index]);
    };
    if (std::ranges::none_of(kept, has_all)) {
      kept.push_back(index);
    }
  }
  return cover_set(set, counted, kept, 0);
}

SolutionSet approximate_cover(const SolutionSet& set, const RunControl& control) {
  check_whole(set);
  TaskRunner runner(control);
  const Counted counted = counted_solutions(set, runner);
  return cover_set(set, counted,
                   counted.solutions.empty() ? Choice() : greedy_cover(counted.builders), 0);
}

SolutionSet minimum_cover(const SolutionSet& set, const RunControl& control) {
  check_whole(set);
  TaskRunner runner(control);
  std::vector<std::uint64_t> state = set.resumption.cover_state;
  if (const std::optional<std::filesystem::path> path = runner.earlier_checkpoint()) {
    state = SolutionSet::load_checkpoint(*path, set.puzzle->problem).resumption.cover_state;
  }

  const Counted counted = counted_solutions(set, runner);
  if (counted.solutions.empty()) {
    return cover_set(set, counted, {}, 0);
  }

  const Choice greedy = greedy_cover(counted.builders);
  try {
    runner.report({.what = "the search for a minimum cover", .share = 0});
    CoverSearch search(needs_of(counted.builders, runner), counted.solutions.size(), greedy);
    search.resume(state);
    finish_search(search, set, runner);

    SolutionSet found = cover_set(set, counted, search.best(), search.lower_bound());
    found.stopped = search.lower_bound() < search.best().size();
    return found;
  } catch (const Stopped&) {
    SolutionSet found = cover_set(set, counted, greedy, 1);
    found.stopped = greedy.size() > 1;
    return found;
  }
}

SolutionSet for_pattern(const SolutionSet& set, const Pattern& pattern, const RunControl& control) {
  check_whole(set);
  Problem problem = set.puzzle->problem;
  problem.play.pattern = pattern;

  SolutionSet kept(std::make_shared<const Puzzle>(problem));
  const Puzzle& puzzle = *kept.puzzle;
  if (!set.puzzle->orders.includes(puzzle.orders)) {
    throw InputError(fmt::format("the pattern has queues that {} lacks; search anew for those",
                                 quote(set.puzzle->problem.play.pattern.to_text())));
  }

  TaskRunner runner(control);
  StopPoller poller(runner);
  Assembler assembler(puzzle.mover, puzzle.start);
  for (const Solution& solution : set.solutions) {
    poller.step();
    const PieceSet saves =
        assembler.saves(solution.placements, puzzle.orders, every_piece | no_save);
    if (saves != 0) {
      kept.solutions.add({solution.placements, saves});
    }
  }
  return kept;
}

}  // namespace perflab::tetris
