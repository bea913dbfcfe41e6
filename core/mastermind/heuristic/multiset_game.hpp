#pragma once

#include <memory>
#include <optional>

#include "mastermind/exact/symmetry/symmetry.hpp"
#include "mastermind/heuristic/class_bounds.hpp"
#include "mastermind/heuristic/low_codes.hpp"
#include "mastermind/heuristic/mean_bound.hpp"
#include "mastermind/heuristic/multisets.hpp"

namespace perflab::mastermind {

// One choice of a guess is worth sharing between threads from this many secrets.
inline constexpr std::size_t secrets_worth_threads = 4000;

// What the scans of one game share. It does not change, so threads need no lock.
struct MultisetGame {
  struct Shortcuts {
    bool slices = false;
    bool low_codes = false;
    bool census = false;
  };

  MultisetGame(const HeuristicProblem& problem, std::size_t secrets, Shortcuts shortcuts)
      : rules(problem.rules),
        cost(problem.heuristic, secrets),
        bounds(cost, rules.pegs),
        multisets(rules),
        kernels(class_kernels(rules.pegs)),
        splitting_few(split_kernels(rules.pegs, false)),
        splitting_many(split_kernels(rules.pegs, shortcuts.slices)) {
    // Under `consistent`, only the few secrets themselves may be guessed.
    if (rules.consistent) {
      return;
    }
    if (shortcuts.low_codes) {
      low_codes.emplace(rules);
    }
    if (shortcuts.census && is_worth_a_census(secrets) &&
        MeanBound::exists_for(problem.heuristic)) {
      mean_bound = std::make_unique<MeanBound>(problem.heuristic, rules.pegs);
    }
  }

  // The bounds point into the game.
  MultisetGame(const MultisetGame&) = delete;
  MultisetGame& operator=(const MultisetGame&) = delete;

  // A census pays only if a multiset has this many pairs of an arrangement and a secret.
  bool is_worth_a_census(std::size_t secrets) const {
    constexpr std::size_t fewest_pairs = 80'000;
    constexpr std::size_t fewest_secrets = 250;
    return secrets >= fewest_secrets &&
           secrets * code_count(rules) >= fewest_pairs * multisets.all().size();
  }

  Rules rules;
  PartCost cost;
  ClassBounds bounds;
  Multisets multisets;
  ClassKernels kernels;
  SplitKernels splitting_few;  // For a few arrangements.
  SplitKernels splitting_many;
  std::optional<LowCodes> low_codes;
  std::unique_ptr<const MeanBound> mean_bound;
};

}  // namespace perflab::mastermind
