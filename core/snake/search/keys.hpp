// The keys of the transposition table. They tell apart the states of one search.
#pragma once

#include <cstdint>

#include "common/random.hpp"
#include "snake/simulator/simulator.hpp"

namespace perflab::snake {

// A segment's key mixes its snake, its square and the ply at which the head arrived there, so the
// order of a body counts. It is XORed in on arrival, and out when the tail leaves. Two paths to the
// same bodies therefore meet, as soon as the tails have passed the squares on which they differ.
class PathKey {
 public:
  // The key after the turn from `before` to `after`, which is the one at `ply`.
  template <class Form>
  PathKey extended(const Simulator<Form>& simulator, const typename Form::State& before,
                   const typename Form::State& after, int ply) const {
    PathKey next = *this;
    for (const int seat : simulator.playing(before)) {
      const auto& snake = before.snakes[seat];
      const Square head = after.snakes[seat].front.square();
      next.value_ ^= mix(segment, seat, ply, head);

      if (snake.growth() == 0) {
        const int behind = snake.body.size();
        const Square tail =
            behind > 0 ? simulator.from_tail(before, seat, 0) : snake.front.square();
        next.value_ ^= mix(segment, seat, ply - 1 - behind, tail);
      }
      if (before.food.has(head)) {
        next.value_ ^= mix(meal, seat, 0, head);
      }
    }
    return next;
  }

  // With all else that the state's value depends on.
  template <class Form>
  std::uint64_t of(const typename Form::State& state, int ply) const {
    std::uint64_t key = value_ ^ mix(clock, 0, ply, 0);
    for (const int seat : Simulator<Form>::playing(state)) {
      const auto& front = state.snakes[seat].front;
      key ^= mix(vitals, seat, front.health, front.length);
    }
    return key;
  }

 private:
  enum Kind : std::uint8_t { segment, meal, clock, vitals };

  static std::uint64_t mix(Kind kind, int seat, int first, std::uint16_t second) {
    const std::uint64_t label = (kind * max_snakes) + seat;
    const std::uint64_t middle = static_cast<std::uint16_t>(first);
    return Random((label << 32) | (middle << 16) | second).next();
  }

  std::uint64_t value_ = 0;
};

}  // namespace perflab::snake
