// A way to choose moves: one of the arena's configurations.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "common/random.hpp"
#include "snake/engine.hpp"

namespace perflab::snake {

inline constexpr int default_arena_ms = 20;
inline constexpr int max_time_ms = 86'400'000;

struct Player {
  enum class Kind : std::uint8_t { search, flood_fill, random };

  std::string name;
  Kind kind = Kind::search;
  Searcher searcher = Searcher::automatic;
  Limits limits = {};

  // Takes `auto`, `alpha-beta`, `mcts`, `flood-fill` or `random`, and for a search any limits after
  // commas, as in "alpha-beta,depth=4" or "mcts,time-ms=5,nodes=2000". A search that names none
  // gets `time_ms`. Throws InputError.
  static Player parse(std::string_view text, int time_ms = default_arena_ms);

  Move choose(const Engine& engine, const Position& position, int seat, Random& random,
              SearchMemory& memory, const RunControl& control) const;
};

}  // namespace perflab::snake
