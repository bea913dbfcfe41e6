// Seeded games between players.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "snake/arena/player.hpp"
#include "snake/arena/referee.hpp"

namespace perflab::snake {

inline constexpr int max_games = 1'000'000;

// The players take the seats in turn, starting one further on in each game, so one player may have
// several snakes, which play each for itself. With one snake, each player plays the same start
// alone, and the one that lasts longest wins.
struct Match {
  std::vector<Player> players;
  Setting setting = {};
  int games = 100;
  std::uint64_t seed = 1;

  // The snakes that live this long share the game.
  int max_turns = 5000;
};

struct PlayerResult {
  // Games that it won alone, and games that it shared with another player.
  int wins = 0;
  int draws = 0;

  // Its share of all games, in which a draw is split evenly, and Wilson's 95% interval for that.
  double score = 0;
  double low = 0;
  double high = 1;
};

struct MatchResult {
  std::vector<PlayerResult> players;

  // A match that was stopped counts its games up to the first unfinished one.
  int games = 0;
  bool stopped = false;
  double mean_turns = 0;
};

// Each thread plays one game at a time. Without limits of time, the result depends only on the
// match. Throws InputError.
MatchResult play_match(const Engine& engine, const Match& match, const RunControl& control = {});

}  // namespace perflab::snake
