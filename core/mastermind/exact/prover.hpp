// The exact search in pieces, for a caller that shares a proof out among processes.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "mastermind/engine.hpp"
#include "mastermind/exact/bounds/cost.hpp"

namespace perflab::mastermind {

struct Task;

// The secrets that some turns leave. Totals count their guesses from here.
struct Situation {
  std::vector<Turn> history{};
  std::optional<int> guesses_left{};
};

struct Ruling {
  // With a tree, its total. Otherwise a lower bound, which is `impossible` if nothing fits.
  Cost total = impossible;
  std::optional<StrategyNode> tree{};
};

// Answers questions about the smallest total in one game, and keeps its table and its memo from
// one to the next. One thread may ask at a time.
//
// A question throws InputError if the rules forbid it or no secret is left, and Stopped once the
// control says so. The prover stays usable after both.
class Prover {
 public:
  // Of the effort, the width is not used, and of the control, the checkpoint is not.
  Prover(const Engine& engine, const Rules& rules, const Effort& effort = {},
         RunControl control = {});
  ~Prover();

  // The run points into the prover.
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;

  // The most promising first. Each guess that is left out is no better than one of these.
  std::vector<Code> guesses(const Situation& situation);

  // The best tree that starts with one of the guesses, if its total is below `limit`. Otherwise
  // a bound on them all that is not. A guess that splits nothing counts as impossible.
  Ruling best_among(const Situation& situation, std::vector<Code> guesses, Cost limit = impossible);

  // A good tree, from trying `width` guesses at each node. Without one, the ruling says nothing.
  Ruling narrowly(const Situation& situation, int width);

 private:
  Task task_at(const Situation& situation);
  void work_on(const std::function<void()>& work);

  Problem problem_;
  Effort effort_;
  RunControl control_;
  std::unique_ptr<Run> run_;
  std::unique_ptr<Searcher> searcher_;
};

}  // namespace perflab::mastermind
