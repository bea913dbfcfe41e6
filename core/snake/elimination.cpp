#include "snake/elimination.hpp"

#include <algorithm>
#include <array>

namespace perflab::snake {
namespace {

bool lies_behind_head(const Snake& snake, Point point) {
  return std::find(snake.body.begin() + 1, snake.body.end(), point) != snake.body.end();
}

Cause cause_of(const Position& before, std::span<const Snake> moved, const Snake& snake) {
  if (!before.contains(snake.head())) {
    return Cause::wall;
  }
  if (snake.health == 0) {
    const bool is_on_hazard = std::ranges::count(before.hazards, snake.head()) > 0;
    return is_on_hazard && before.rules.hazard_damage > 0 ? Cause::hazard : Cause::starvation;
  }
  if (lies_behind_head(snake, snake.head())) {
    return Cause::own_body;
  }

  const auto is_hit = [&](const Snake& other) {
    const bool is_there = other.health > 0 && before.contains(other.head());
    return is_there && lies_behind_head(other, snake.head());
  };
  return std::ranges::any_of(moved, is_hit) ? Cause::other_body : Cause::head_to_head;
}

}  // namespace

std::string_view name_of(Cause cause) {
  constexpr std::array<std::string_view, 6> names{"wall",     "hazard",     "starvation",
                                                  "own-body", "other-body", "head-to-head"};
  return names.at(static_cast<std::size_t>(cause));
}

Elimination explain_elimination(const Position& before, std::span<const Snake> moved, int seat) {
  return {moved[seat], cause_of(before, moved, moved[seat])};
}

}  // namespace perflab::snake
