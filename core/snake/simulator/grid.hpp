// What does not change during a search: where each move leads, and what it costs to arrive there.
#pragma once

#include <array>
#include <cstdint>

#include "snake/position.hpp"
#include "snake/simulator/bits.hpp"

namespace perflab::snake {

class Grid {
 public:
  explicit Grid(const Position& position);

  int width() const { return width_; }
  int height() const { return height_; }
  bool wraps() const { return wraps_; }

  // Every move over a wall leads to this one square, just past the last. It costs more health than
  // a snake can have, so one test finds both kinds of snake that are removed before collisions.
  Square outside() const { return width_ * height_; }

  Square look_up_target(Square from, Move move) const {
    return targets_[from][static_cast<int>(move)];
  }

  Square compute_target(Square from, Move move) const {
    const int x = from % width_;
    const int y = from / width_;
    switch (move) {
      case Move::up:
        return y + 1 < height_ ? from + width_ : over_edge(x);
      case Move::down:
        return y > 0 ? from - width_ : over_edge(outside() - width_ + x);
      case Move::left:
        return x > 0 ? from - 1 : over_edge(from + width_ - 1);
      default:
        return x + 1 < width_ ? from + 1 : over_edge(from - x);
    }
  }

  // The turn's one point of health and all the square's hazards, within ±100.
  int cost(Square square) const { return costs_[square]; }

 private:
  static constexpr int max_squares = max_side * max_side;

  Square over_edge(int opposite) const { return wraps_ ? opposite : outside(); }

  int width_;
  int height_;
  bool wraps_;
  std::array<std::array<Square, 4>, max_squares> targets_{};
  std::array<std::int16_t, max_squares + 1> costs_{};
};

}  // namespace perflab::snake
