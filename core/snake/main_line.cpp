#include "snake/main_line.hpp"

namespace perflab::snake {

std::vector<PlayedTurn> play_line(const Engine& engine, const Position& position,
                                  const Line& line) {
  std::vector<PlayedTurn> turns;
  Position current = position;
  for (const JointMove joint : line.moves()) {
    // A line keeps the seats that its search began with.
    std::vector<Move> moves;
    for (int seat = 0; seat < position.seats(); ++seat) {
      if (current.seat_of(position.snakes[seat].id)) {
        moves.push_back(joint[seat]);
      }
    }

    turns.push_back({current.snakes, moves, engine.step(current, moves)});
    current = turns.back().step.position;
  }
  return turns;
}

}  // namespace perflab::snake
