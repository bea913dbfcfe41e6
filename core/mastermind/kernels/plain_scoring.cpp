#include "mastermind/kernels/scoring.hpp"

#include <algorithm>

namespace perflab::mastermind::plain {

void score_row(const Codeword& secret, const CodeList& guesses, std::span<Score> row) {
  const Field<Code> codes = guesses.fields().codes;
  for (std::size_t guess = 0; guess < row.size(); ++guess) {
    row[guess] = score_of(score(secret.code, codes[guess]));
  }
}

void score_columns(const Codeword& code, const CodeColumns& others, std::size_t start,
                   std::span<Score> row) {
  const GuessScorer scorer(code.code);
  for (std::size_t place = start; place < std::min(others.size(), start + row.size()); ++place) {
    Code other;
    for (int peg = others.pegs() - 1; peg >= 0; --peg) {
      other = other.followed_by(others.peg_column(peg)[place]);
    }
    row[place - start] = scorer.score(other);
  }
}

}  // namespace perflab::mastermind::plain
