// Instantiates the core for a configuration. Only generated sources include this file.
#pragma once

#include "mastermind/engine.hpp"
#include "mastermind/exact/search/tree_builder.hpp"
#include "mastermind/heuristic/solve.hpp"

namespace perflab::mastermind {

template <Configuration Slots>
class CachedRows final : public RowSource {
 public:
  explicit CachedRows(const Rules& rules) : game_(rules) {}

  static std::unique_ptr<RowSource> open(const Rules& rules) {
    return std::make_unique<CachedRows>(rules);
  }

  std::span<const Score> row(CodeIndex secret) override {
    spare_.restart(1, game_.codes.size());
    return {game_.row(secret, spare_), game_.codes.size()};
  }

  std::uint64_t scores() const override { return game_.scorer.scores(); }

 private:
  Game<Slots> game_;
  SpareRows spare_{Slots::alignment};
};

template <Configuration Slots>
Engine bind() {
  return {.scoring = Slots::scoring,
          .alignment = Slots::alignment,
          .habits = {.lean_small_games = Slots::lean_small_games,
                     .judges_multisets = Slots::ceilings || Slots::floors,
                     .drops_table = Slots::drop_table},
          .routines = {.open_searcher = TreeBuilder<Slots>::open,
                       .open_rows = CachedRows<Slots>::open,
                       .play_every_game = play_heuristic<Slots, play_every_game>,
                       .choose_once = play_heuristic<Slots, choose_once>,
                       .can_share_scores = can_share_scores<Slots>}};
}

}  // namespace perflab::mastermind
