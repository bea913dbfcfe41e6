// The slots of this study: the decisions that the core leaves to a configuration type.
#pragma once

#include <concepts>
#include <cstdint>

#include "mastermind/exact/search/codewords.hpp"
#include "mastermind/exact/symmetry/symmetry.hpp"
#include "mastermind/kernels/ranking.hpp"
#include "mastermind/kernels/scoring.hpp"
#include "mastermind/score_cache.hpp"

namespace perflab::mastermind {

enum class Bounds : std::uint8_t {
  off,
  size,      // A part is bounded by its size and by the most parts of its parent.
  one_step,  // Before a part is searched, it is also bounded by its own most parts.
};

// How a heuristic looks through the guesses.
enum class GuessScan : std::uint8_t {
  cached_rows,  // One guess at a time, with its row from the score cache.
  fresh_rows,   // One guess at a time, scored against the possible secrets alone.
  multisets,    // The arrangements of one multiset of colours at a time, in the lanes.
};

// Every other slot is a switch: a static bool, described where it is read. Read a slot with a plain
// `if`. It is a constant in a program, but a variable in the tests, whose engines share their code.
template <class Slots>
concept Configuration = ScoreCache<typename Slots::ScoreCache> && requires {
  typename Slots::Codewords::Member;
  { Slots::scoring } -> std::convertible_to<RowScorer>;
  { Slots::alignment } -> std::convertible_to<Alignment>;
  { Slots::ranking } -> std::convertible_to<Ranking>;
  { Slots::bounds } -> std::convertible_to<Bounds>;
  { Slots::symmetry } -> std::convertible_to<SymmetryUse>;
  { Slots::guess_scan } -> std::convertible_to<GuessScan>;
};

}  // namespace perflab::mastermind
