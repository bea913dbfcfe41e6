#pragma once

#include <span>

#include "mastermind/code_list.hpp"
#include "mastermind/reply.hpp"

namespace perflab::mastermind {

// The `scoring` slot. Writes the score of `secret` against each guess into `row`, which has
// one entry for each guess. Nothing is written past it.
using RowScorer = void (*)(const Codeword& secret, const CodeList& guesses, std::span<Score> row);

// One pair at a time, in two simple loops over the pegs.
namespace plain {
void score_row(const Codeword& secret, const CodeList& guesses, std::span<Score> row);
void score_columns(const Codeword& code, const CodeColumns& others, std::size_t start,
                   std::span<Score> row);
}  // namespace plain

// One guess in each byte lane of a vector.
void score_in_lanes(const Codeword& secret, const CodeList& guesses, std::span<Score> row);

// The same for the columns from `start` on. `row` may reach past their end, up to a multiple of 64,
// which is faster.
void score_columns(const Codeword& code, const CodeColumns& others, std::size_t start,
                   std::span<Score> row);

}  // namespace perflab::mastermind
