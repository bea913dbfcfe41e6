// The JSON body that a Battlesnake game sends to /start, /move and /end.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "snake/engine.hpp"
#include "snake/position.hpp"

namespace perflab::snake {

inline constexpr std::size_t max_request_bytes = 1 << 20;
inline constexpr int max_request_nesting = 32;
inline constexpr int default_timeout_ms = 500;
inline constexpr int default_margin_ms = 150;

struct Request {
  Position position;

  // The id of the snake that is asked. After its elimination it is not on the board.
  std::optional<std::string> you = {};

  std::string game_id = {};
  int timeout_ms = default_timeout_ms;

  // Says so if the ruleset or the map is one that is not simulated. A search still gives a move.
  std::optional<std::string> warning = {};

  // For work whose result must be exact. Throws InputError if there is such a warning.
  const Position& simulated_position() const;

  // Throws InputError unless `you` is on the board.
  int own_seat() const;

  // What is left of the time-out after a margin for the network. The margin takes at most two
  // thirds of it, and no move takes over ten seconds.
  std::chrono::milliseconds time_to_think(int margin_ms = default_margin_ms) const;
};

// Only `board` is required. Throws InputError, which names the key or the cause, for text that is
// malformed or past the limits, and for a position that fails its check.
Request parse_request(std::string_view text);

// The request after a step from the position of `text`. All that the rules do not change is kept.
std::string next_request(std::string_view text, const Step& step);

// A whole request, such as a game would send to the snake at `seat`.
std::string write_request(const Position& position, int seat);

}  // namespace perflab::snake
