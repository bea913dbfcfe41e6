#pragma once

#include "mastermind/exact/symmetry/symmetry.hpp"
#include "mastermind/heuristic/class_bounds.hpp"
#include "mastermind/heuristic/multisets.hpp"

namespace perflab::mastermind {

// One choice of a guess is worth sharing between threads from this many secrets.
inline constexpr std::size_t secrets_worth_threads = 4000;

// What the scans of one game share. It does not change, so threads need no lock.
struct MultisetGame {
  MultisetGame(const HeuristicProblem& problem, std::size_t secrets, bool by_slices)
      : rules(problem.rules),
        cost(problem.heuristic, secrets),
        bounds(cost, rules.pegs),
        multisets(rules),
        kernels(class_kernels(rules.pegs)),
        splitting(split_kernels(rules.pegs, by_slices)) {}

  // The bounds point into the game.
  MultisetGame(const MultisetGame&) = delete;
  MultisetGame& operator=(const MultisetGame&) = delete;

  Rules rules;
  PartCost cost;
  ClassBounds bounds;
  Multisets multisets;
  ClassKernels kernels;
  SplitKernels splitting;
};

}  // namespace perflab::mastermind
