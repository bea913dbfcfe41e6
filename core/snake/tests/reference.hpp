// The rules and the search in their plainest form, on lists of points, and seeded games to try.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/random.hpp"
#include "snake/engine.hpp"

namespace perflab::snake {

// One for each tag and each choice. The build generates its definition.
std::map<std::string, Engine> every_engine();

namespace reference {

Step step(const Position& position, const std::vector<Move>& moves);

// See WalkCounts.
WalkCounts walk(const Position& position, int depth, bool turns_back);

// The paranoid value. With `tries_all`, every snake tries all four moves, and not only the
// candidates. With `first_move`, ours is that one.
int value(const Position& position, int seat, int depth, bool tries_all,
          std::optional<Move> first_move = {});

// The score of a position after `plies` turns from `start`, at the end of a search.
int score(const Position& start, int seat, const Position& position, int plies);

// Any ruleset and size, with hazards, hungry snakes and odd lengths. A quarter are standard duels.
Position random_start(Random& random, int most_snakes = max_snakes);

// Mostly moves that survive, with enough mistakes to meet every way of dying.
std::vector<Move> random_moves(const Position& position, Random& random);

// A position some way into such a game, which is not over.
Position random_position(Random& random, int most_snakes);

}  // namespace reference
}  // namespace perflab::snake
