// Why a snake is out. The simulator only says that it is.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "snake/position.hpp"

namespace perflab::snake {

enum class Cause : std::uint8_t { wall, hazard, starvation, own_body, other_body, head_to_head };

// As in "head-to-head".
std::string_view name_of(Cause cause);

struct Elimination {
  // After its last move, so its head may be off the board.
  Snake snake;
  Cause cause;

  bool operator==(const Elimination&) const = default;
};

// `moved` holds every snake of `before` after its move. The one at `seat` must be out.
Elimination explain_elimination(const Position& before, std::span<const Snake> moved, int seat);

}  // namespace perflab::snake
