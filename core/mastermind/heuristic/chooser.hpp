// Plays a heuristic, whichever way its best guess is found.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "common/monitor.hpp"
#include "mastermind/exact/symmetry/symmetry.hpp"
#include "mastermind/heuristic/problem.hpp"

namespace perflab::mastermind {

// Finds the heuristic's guess. It has working memory, so each thread needs its own.
class Chooser {
 public:
  using OnProgress = std::function<void(double)>;

  virtual ~Chooser() = default;

  // The secrets are ascending. A long choice calls `on_progress` with its share done, which may
  // throw.
  virtual Code choose(std::span<const Code> secrets, const Symmetry& symmetry,
                      const OnProgress& on_progress) = 0;

  virtual HeuristicCounters counters() const = 0;
};

// A problem's start, and the choosers of one configuration.
struct HeuristicPlayer {
  std::span<const Code> secrets;
  const Threads& threads;
  Monitor& monitor;
  SymmetryUse symmetry;
  std::function<std::unique_ptr<Chooser>()> new_chooser;
};

Symmetry symmetry_at_start(const HeuristicProblem& problem, const HeuristicPlayer& player);

Code choose_once(const HeuristicProblem& problem, const HeuristicPlayer& player);

HeuristicSolution play_every_game(const HeuristicProblem& problem, const HeuristicPlayer& player);

// The lowest secret that gives each of the others a reply of its own, if there is one.
std::optional<Code> separating_secret(std::span<const Code> secrets);

}  // namespace perflab::mastermind
