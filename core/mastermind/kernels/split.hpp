#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "mastermind/reply.hpp"

namespace perflab::mastermind {

// One guess's score against each secret of a set. It can be read up to a multiple of 64.
struct Replies {
  std::span<const Score> scores;
  int pegs = 0;
};

// A vector store may run this many members past the end of a part.
inline constexpr std::size_t split_overrun = 32;

// Room for the parts of a set. That of score s starts at s * `stride`, which must be at least the
// size of the set plus `split_overrun`.
struct PartBuffer {
  CodeIndex* members = nullptr;
  std::size_t stride = 0;
  std::uint16_t* sizes = nullptr;
};

// Sorts the secrets into parts, and keeps their order. The winning part is left out.
void split_set(std::span<const CodeIndex> secrets, const Replies& replies, const PartBuffer& parts);

// Marks each part's secrets, one to a bit, and counts them. The marks of score s for the secrets
// from 64 * w on go to word w * win + s, where win is the winning score, which is left out.
void mark_parts(const Replies& replies, std::uint64_t* marks, std::uint16_t* sizes);

namespace plain {
inline void split_set(std::span<const CodeIndex> secrets, const Replies& replies,
                      const PartBuffer& parts) {
  const Score win = winning_score(replies.pegs);
  std::fill_n(parts.sizes, win, 0);

  for (std::size_t row = 0; row < secrets.size(); ++row) {
    if (const Score score = replies.scores[row]; score != win) {
      parts.members[(score * parts.stride) + parts.sizes[score]++] = secrets[row];
    }
  }
}

inline void mark_parts(const Replies& replies, std::uint64_t* marks, std::uint16_t* sizes) {
  const Score win = winning_score(replies.pegs);
  std::fill_n(marks, (replies.scores.size() + 63) / 64 * win, 0);
  std::fill_n(sizes, win, 0);

  for (std::size_t row = 0; row < replies.scores.size(); ++row) {
    if (const Score score = replies.scores[row]; score != win) {
      marks[(row / 64 * win) + score] |= std::uint64_t{1} << (row % 64);
      ++sizes[score];
    }
  }
}
}  // namespace plain

}  // namespace perflab::mastermind
