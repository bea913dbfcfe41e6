// One deal of hole cards against many boards.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "poker/rank.hpp"

namespace perflab::poker {

inline constexpr int most_players = 9;

// A pot of this size splits evenly between any number of players.
inline constexpr int whole_pot = 2520;

inline constexpr std::size_t most_boards = 2048;
inline constexpr std::size_t row_multiple = 32;

struct Showdowns {
  struct Player {
    std::uint32_t wins;
    std::uint32_t ties;
    std::uint32_t tied_pots;  // In parts of whole_pot.
  };

  std::uint32_t played;
  std::array<Player, most_players> players;
};

// Each player has a row with a rank for each of up to most_boards boards, filled up with no_rank to
// a row_multiple. A board on which any player has no_rank is not played. Only the results of the
// players who have a row are written.
using ShowdownPlayer = void (*)(std::span<const Rank* const> rows, std::size_t boards,
                                Showdowns& results);

void play_showdowns(std::span<const Rank* const> rows, std::size_t boards, Showdowns& results);

namespace plain {
void play_showdowns(std::span<const Rank* const> rows, std::size_t boards, Showdowns& results);
}  // namespace plain

}  // namespace perflab::poker
