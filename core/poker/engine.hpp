// The library's entry points. Programs call shipped_engine(); benchmarks and tests also get
// engines for other configurations.
#pragma once

#include "poker/census.hpp"
#include "poker/equity/problem.hpp"
#include "poker/evaluator.hpp"
#include "poker/kernels/showdown.hpp"

namespace perflab::poker {

// How exact equity treats the player with the widest range.
enum class LastPlayer : std::uint8_t {
  dealt,     // Like the others: every deal meets a batch of boards.
  counted,   // On each board, the hands that lose, tie and win are counted without being dealt.
  cheaper,   // Whichever of the two should be quicker.
  paired,    // Among three players or more, two at a time are counted.
  cheapest,  // Whichever of the three should be quickest.
};

// Each slot is read once for a batch or a job, so no part of this study is a template on them.
struct Engine {
  Evaluator evaluator;
  ShowdownPlayer showdown;
  bool suit_symmetry;
  LastPlayer last_player;
  bool flush_classes = false;
  bool reuses_ranks = false;

  // How many of all hands of a size beat the rival, each hand by a rank of its own.
  std::uint64_t winners_among_all(int size, CardSet rival) const;

  // Throws InputError unless the size is 5, 6 or 7.
  Census census(int size) const;

  // Throws InputError, which names the cause, for a problem that cannot be dealt.
  Equity equity(const Problem& problem, const Effort& effort = {},
                const RunControl& control = {}) const;
};

// The fastest configuration. The build generates its definition.
Engine shipped_engine();

}  // namespace perflab::poker
