#pragma once

#include <algorithm>
#include <concepts>
#include <optional>
#include <span>
#include <vector>

#include "mastermind/configuration.hpp"
#include "mastermind/exact/problem.hpp"
#include "mastermind/multiset_index.hpp"

namespace perflab::mastermind {

template <Configuration Slots>
using SecretSet = std::span<const typename Slots::Codewords::Member>;

// Only a table that is filled at the start can be read by several threads.
template <Configuration Slots>
inline constexpr bool can_share_scores = std::same_as<typename Slots::ScoreCache, ScoreTable>;

// Without whole rows of scores, a set is scored against this many guesses at a time.
inline constexpr std::size_t block_width = 512;

inline std::vector<CodeList> in_blocks(std::span<const Code> codes, const Rules& rules,
                                       Alignment alignment) {
  std::vector<CodeList> blocks;
  for (std::size_t first = 0; first < codes.size(); first += block_width) {
    const std::size_t count = std::min(block_width, codes.size() - first);
    blocks.emplace_back(rules, codes.subspan(first, count), alignment);
  }
  return blocks;
}

// What all searches of one problem share: its codes and their scores.
template <Configuration Slots>
struct Game {
  explicit Game(const Rules& game_rules, bool has_whole_rows = true, bool has_multisets = false,
                const Threads& threads = Threads(1))
      : rules(game_rules),
        guesses(all_codes(rules)),
        codes(rules, guesses, Slots::alignment),
        scorer(codes, Slots::scoring) {
    if (has_multisets) {
      multisets.emplace(codes);
    }

    if (!has_whole_rows) {
      blocks = in_blocks(guesses, rules, Slots::alignment);
    } else if constexpr (can_share_scores<Slots>) {
      cache.emplace(scorer, threads);
    } else {
      cache.emplace(scorer);
    }
  }

  // The scorer and the cache point into the game.
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  // Valid until `spare` restarts. A game without whole rows scores it afresh.
  const Score* row(CodeIndex secret, SpareRows& spare) {
    return cache ? cache->row(secret, codes[secret], spare)
                 : NoScoreCache(scorer).row(secret, codes[secret], spare);
  }

  Rules rules;
  std::vector<Code> guesses;
  CodeList codes;
  ListScorer scorer;

  // Either whole rows come from the cache, or there are only the blocks.
  std::optional<typename Slots::ScoreCache> cache;
  std::vector<CodeList> blocks;

  // For a search that judges guesses by their multisets.
  std::optional<MultisetIndex> multisets;
};

}  // namespace perflab::mastermind
