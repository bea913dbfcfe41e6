#include <algorithm>

#include "poker/kernels/showdown.hpp"

namespace perflab::poker::plain {

void play_showdowns(std::span<const Rank* const> rows, std::size_t boards, Showdowns& results) {
  results = {};

  for (std::size_t board = 0; board < boards; ++board) {
    Rank best = no_rank;
    Rank worst = best_rank;
    for (const Rank* row : rows) {
      best = std::max(best, row[board]);
      worst = std::min(worst, row[board]);
    }
    if (worst == no_rank) {
      continue;
    }

    const auto is_best = [&](const Rank* row) { return row[board] == best; };
    const auto sharers = static_cast<std::uint32_t>(std::ranges::count_if(rows, is_best));

    ++results.played;
    for (std::size_t player = 0; player < rows.size(); ++player) {
      const std::uint32_t shares = is_best(rows[player]) ? 1 : 0;
      if (sharers == 1) {
        results.players[player].wins += shares;
      } else {
        results.players[player].ties += shares;
        results.players[player].tied_pots += shares * whole_pot / sharers;
      }
    }
  }
}

}  // namespace perflab::poker::plain
