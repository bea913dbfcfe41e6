// A game of Battlesnake between two turns, in the plain form that programs build and read.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace perflab::snake {

inline constexpr int max_side = 25;
inline constexpr int max_snakes = 16;
inline constexpr int max_length = 2000;
inline constexpr int max_turn = 1'000'000'000;
inline constexpr int full_health = 100;

enum class Move : std::uint8_t { up, down, left, right };

inline constexpr std::array all_moves{Move::up, Move::down, Move::left, Move::right};

std::string_view name_of(Move move);

// Takes a move's name or its first letter. Throws InputError.
Move parse_move(std::string_view text);

// (0, 0) is the bottom left square, and up is y + 1.
struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;
};

struct Snake {
  std::string id;
  int health = full_health;

  // Head first. A snake that is still growing repeats its last square.
  std::vector<Point> body = {};
  std::string name = {};

  Point head() const { return body.front(); }
  int length() const { return static_cast<int>(body.size()); }

  bool operator==(const Snake&) const = default;
};

struct Rules {
  bool wraps = false;       // Heads leave by one edge and enter by the other.
  bool constricts = false;  // Snakes grow on every turn, and need no food.
  bool shrinks = false;     // Hazards close in from the edges.
  bool solo = false;        // The game goes on until no snake lives.

  // Lost under a head for each time that its square is listed as a hazard. Less than 0 heals.
  int hazard_damage = 14;

  // Only chance depends on these; see arena/referee.hpp.
  int food_chance_percent = 15;
  int minimum_food = 1;
  int turns_between_shrinks = 25;

  bool operator==(const Rules&) const = default;
};

inline constexpr std::string_view ruleset_names =
    "standard, wrapped, constrictor, wrapped_constrictor, royale, solo";

// Nothing, if the name is none of `ruleset_names`.
std::optional<Rules> rules_named(std::string_view name);

// The same, but it throws InputError.
Rules parse_ruleset(std::string_view name);

struct Position {
  Rules rules = {};
  int width = 11;
  int height = 11;
  int turn = 0;

  // The living ones. A snake's place in this list is its *seat*.
  std::vector<Snake> snakes = {};
  std::vector<Point> food = {};

  // Some maps keep notes as hazards beside the board. Those have no effect.
  std::vector<Point> hazards = {};

  int squares() const { return width * height; }
  int seats() const { return static_cast<int>(snakes.size()); }
  bool is_over() const { return seats() < (rules.solo ? 1 : 2); }

  bool contains(Point point) const {
    return point.x >= 0 && point.x < width && point.y >= 0 && point.y < height;
  }

  // Row by row from the bottom, for a point on the board.
  int index_of(Point point) const { return (point.y * width) + point.x; }
  Point point_at(int index) const { return {index % width, index / width}; }

  // Where a move leads, which may be off the board.
  Point neighbor(Point from, Move move) const;

  // The move between two neighbouring squares.
  std::optional<Move> move_between(Point from, Point to) const;

  std::optional<int> seat_of(std::string_view id) const;

  // Throws InputError, which names the cause, if no game reaches this position or it is past the
  // limits above.
  void check() const;

  bool operator==(const Position&) const = default;
};

}  // namespace perflab::snake
