#include "snake/arena/arena.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <cassert>
#include <cmath>
#include <memory>

#include "common/error.hpp"
#include "common/task_runner.hpp"

namespace perflab::snake {
namespace {

struct GameResult {
  // The players of the snakes that lasted longest.
  std::bitset<max_snakes> winners;
  int turns = 0;
};

// Throws Stopped if the monitor says so.
class Game {
 public:
  Game(const Engine& engine, const Match& match, Monitor& monitor, int number)
      : engine_(engine),
        match_(match),
        monitor_(monitor),
        number_(number),
        seed_(Random(match.seed).skipping(number).next()) {}

  GameResult play(SearchMemory& memory) const {
    if (match_.setting.snakes > 1) {
      return play_out(number_, memory);
    }

    GameResult best;
    for (int player = 0; player < std::ssize(match_.players); ++player) {
      const GameResult own = play_out(player, memory);
      if (own.turns > best.turns) {
        best = own;
      } else if (own.turns == best.turns) {
        best.winners |= own.winners;
      }
    }
    return best;
  }

 private:
  GameResult play_out(int first_player, SearchMemory& memory) const {
    // Chance has numbers of its own, so that a player's cannot change where food spawns.
    Random chance(seed_);
    Random whims(chance.next());

    Setting setting = match_.setting;
    setting.rules.solo = setting.snakes == 1;
    const Position start = start_game(setting, chance);
    const auto player_of = [&](const Snake& snake) {
      return (first_player + start.seat_of(snake.id).value_or(0)) % match_.players.size();
    };

    Position position = start;
    std::vector<Snake> last_snakes = position.snakes;
    while (!position.is_over() && position.turn < match_.max_turns) {
      std::vector<Move> moves(position.seats());
      for (int seat = 0; seat < position.seats(); ++seat) {
        const Player& player = match_.players[player_of(position.snakes[seat])];
        moves[seat] = player.choose(engine_, position, seat, whims, memory, control_of_moves_);
      }
      monitor_.check();

      position = engine_.step(position, moves).position;
      play_chance(position, chance);
      last_snakes = position.snakes.empty() ? last_snakes : position.snakes;
    }

    GameResult result{{}, position.turn};
    for (const Snake& snake : last_snakes) {
      result.winners.set(player_of(snake));
    }
    return result;
  }

  const Engine& engine_;
  const Match& match_;
  Monitor& monitor_;

  // A search asks every few microseconds, which is too often for a lock that all games share.
  RunControl control_of_moves_{.should_stop = [this, asked = 0U]() mutable {
    return ++asked % 256 == 0 ? monitor_.must_stop() : monitor_.has_stopped();
  }};

  int number_;
  std::uint64_t seed_;
};

void check(const Match& match) {
  const auto players = std::ssize(match.players);
  if (players < 2 || players > max_snakes) {
    throw InputError(fmt::format("a match needs 2 to {} players, not {}", max_snakes, players));
  }
  if (match.setting.snakes > 1 && match.setting.snakes < players) {
    throw InputError(fmt::format("{} players need at least as many snakes, or one each", players));
  }
  if (match.setting.snakes > 1 && match.setting.rules.solo) {
    throw InputError("the solo ruleset is for one snake; ask for one, or choose another ruleset");
  }
  if (match.games < 1 || match.games > max_games) {
    throw InputError(fmt::format("a match has 1 to {} games, not {}", max_games, match.games));
  }
  if (match.max_turns < 1 || match.max_turns > max_turn) {
    throw InputError(fmt::format("the most turns must be from 1 to {}", max_turn));
  }
}

// Draws only lessen the variance, so with them the interval errs on the wide side.
void set_interval(PlayerResult& result, double games) {
  constexpr double z = 1.959964;
  const double share = result.score;
  const double center = share + (z * z / (2 * games));
  const double reach = z * std::sqrt((share * (1 - share) / games) + (z * z / (4 * games * games)));
  result.low = std::clamp((center - reach) / (1 + (z * z / games)), 0.0, share);
  result.high = std::clamp((center + reach) / (1 + (z * z / games)), share, 1.0);
}

MatchResult tally(const Match& match, const std::vector<GameResult>& games) {
  MatchResult result{.players = std::vector<PlayerResult>(match.players.size())};
  double turns = 0;

  for (const GameResult& game : games) {
    assert(game.winners.any());
    ++result.games;
    turns += game.turns;
    for (std::size_t player = 0; player < result.players.size(); ++player) {
      if (game.winners.test(player)) {
        PlayerResult& own = result.players[player];
        ++(game.winners.count() == 1 ? own.wins : own.draws);
        own.score += 1.0 / static_cast<double>(game.winners.count());
      }
    }
  }

  result.stopped = result.games < match.games;
  if (result.games > 0) {
    result.mean_turns = turns / result.games;
    for (PlayerResult& own : result.players) {
      own.score /= result.games;
      set_interval(own, result.games);
    }
  }
  return result;
}

}  // namespace

// A stop leaves out the games after the first unfinished one, since the short ones would be there
// more often than the long.
MatchResult play_match(const Engine& engine, const Match& match, const RunControl& control) {
  check(match);

  TaskRunner runner(control);
  std::vector<GameResult> games;
  std::vector<std::unique_ptr<SearchMemory>> memories(runner.workers());

  const auto play = [&](std::uint64_t number, std::size_t worker) -> TaskRunner::Commit {
    if (!memories[worker]) {
      memories[worker] = std::make_unique<SearchMemory>();
    }
    const Game game(engine, match, runner, static_cast<int>(number));
    return [&games, result = game.play(*memories[worker])] { games.push_back(result); };
  };

  runner.run({.what = "the games"}, 0, match.games, play);
  return tally(match, games);
}

}  // namespace perflab::snake
