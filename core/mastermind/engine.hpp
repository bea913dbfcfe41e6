// The library's entry points. Programs call shipped_engine(); benchmarks and tests also get
// engines for other configurations.
#pragma once

#include <memory>
#include <span>

#include "mastermind/exact/effort.hpp"
#include "mastermind/heuristic/problem.hpp"
#include "mastermind/kernels/scoring.hpp"

namespace perflab::mastermind {

// Rows of scores against all codes of a game, through a configuration's cache.
class RowSource {
 public:
  virtual ~RowSource() = default;

  // Valid until the next call.
  virtual std::span<const Score> row(CodeIndex secret) = 0;

  // The pairs of codes scored so far.
  virtual std::uint64_t scores() const = 0;
};

struct Run;
class Searcher;

// What the templates of one configuration offer to the code that is compiled once.
struct Routines {
  std::unique_ptr<Searcher> (*open_searcher)(Run& run);
  std::unique_ptr<RowSource> (*open_rows)(const Rules& rules);
  HeuristicSolution (*play_every_game)(const HeuristicProblem&, const RunControl&);
  Code (*choose_once)(const HeuristicProblem&, const RunControl&);
  bool can_share_scores;
};

// All jobs throw InputError, which names the cause, for what they cannot take.
struct Engine {
  RowScorer scoring;
  Alignment alignment;
  Habits habits;
  Routines routines;

  // The exact search. Whenever it finishes, it has the same tree.
  Finding search(const Problem& problem, const Effort& effort = {},
                 const RunControl& control = {}) const;

  // The same search on one thread and to its end, so the strategy is proved optimal.
  Solution solve_exact(const Problem& problem) const;

  // A heuristic's whole strategy, or only its guess after the history, whatever `first` says.
  // Both throw Stopped if the control ends them.
  HeuristicSolution solve_heuristic(const HeuristicProblem& problem,
                                    const RunControl& control = {}) const;
  Code heuristic_guess(const HeuristicProblem& problem, const RunControl& control = {}) const;

  // For games that the exact search takes.
  std::unique_ptr<RowSource> open_rows(const Rules& rules) const;

  // Only a table of scores can be shared, so any other cache searches on one thread.
  int threads_for_search(const RunControl& control) const;
};

// The fastest configuration. The build generates its definition.
Engine shipped_engine();

}  // namespace perflab::mastermind
