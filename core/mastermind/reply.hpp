#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "mastermind/code.hpp"

namespace perflab::mastermind {

// Black pegs are the positions that match. White pegs are the further colours that match.
struct Reply {
  int black = 0;
  int white = 0;

  constexpr auto operator<=>(const Reply&) const = default;
};

// A reply in one byte. Replies are numbered by their hits (black plus white), then by black:
//
//   hits    0 | 1 1 | 2 2 2 | 3 3 3 3 | ...
//   black   0 | 0 1 | 0 1 2 | 0 1 2 3 |
//   score   0 | 1 2 | 3 4 5 | 6 7 8 9 |
//
// The win is a game's highest score. The one below it, a single peg out of place, cannot occur.
using Score = std::uint8_t;

constexpr Score score_of(int black, int hits) {
  return static_cast<Score>((hits * (hits + 1) / 2) + black);
}

// The lowest score for each number of hits, as a table for vectors. The blacks are added to it.
alignas(16) inline constexpr std::array<Score, 16> first_scores = {0, 1, 3, 6, 10, 15, 21, 28, 36};

constexpr Score score_of(Reply reply) { return score_of(reply.black, reply.black + reply.white); }

constexpr Reply reply_of(Score score) {
  int hits = 0;
  while (score_of(0, hits + 1) <= score) {
    ++hits;
  }

  const int black = score - score_of(0, hits);
  return {.black = black, .white = hits - black};
}

constexpr Score winning_score(int pegs) { return score_of(pegs, pegs); }

// The number of different replies, the win included: 14 for four pegs.
constexpr int reply_count(int pegs) { return pegs * (pegs + 3) / 2; }

constexpr bool can_occur(Reply reply, int pegs) {
  const bool in_range = reply.black >= 0 && reply.white >= 0 && reply.white <= pegs - reply.black;
  return in_range && reply != Reply{.black = pegs - 1, .white = 1};
}

// Every score of every game is below this.
inline constexpr int score_limit = winning_score(max_pegs) + 1;

// The reply that the codemaker gives. Secret and guess can be swapped.
Reply score(Code secret, Code guess);

// Scores one guess against many secrets, with no branch to mispredict.
class GuessScorer {
 public:
  explicit constexpr GuessScorer(Code guess) : guess_(guess.nibbles()) {
    for (std::uint32_t rest = guess_; rest != 0; rest >>= 4) {
      color_counts_ += std::uint64_t{1} << (4 * (rest & 0xF));
      ++pegs_;
    }
  }

  constexpr int pegs() const { return pegs_; }
  constexpr Score score(Code secret) const { return score(secret, pegs_); }

  // The same, for a caller that knows the pegs as a constant, which unrolls the loop.
  constexpr Score score(Code secret, int pegs) const {
    // Each peg of the secret hits if the guess has a peg of its colour left.
    std::uint64_t left = color_counts_;
    int hits = 0;
    int black = 0;
    for (int peg = 0; peg < pegs; ++peg) {
      const int shift = 4 * secret.color_at(peg);
      const std::uint64_t hit = ((left >> shift) & 0xF) != 0 ? 1 : 0;
      left -= hit << shift;
      hits += static_cast<int>(hit);
      black += secret.color_at(peg) == Code(guess_).color_at(peg) ? 1 : 0;
    }
    return score_of(black, hits);
  }

 private:
  std::uint32_t guess_;
  std::uint64_t color_counts_ = 0;  // A nibble for each colour.
  int pegs_ = 0;
};

}  // namespace perflab::mastermind
