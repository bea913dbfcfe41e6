// The order of the squares behind a snake's head: a queue, which a move joins at the neck and
// leaves at the tail. Each kind is handed the snake's trail, and only TrailBody uses it.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <deque>

#include "snake/simulator/bits.hpp"

namespace perflab::snake {

// Every square that one snake's head has left, in a ring that holds the longest body and the
// deepest search together.
using Trail = std::array<Square, 1024>;

template <class Body>
concept Queue = requires(Body body, Trail trail, Square square, int index) {
  body.push_neck(trail, square);
  body.pop_tail();
  { body.from_tail(trail, index) } -> std::same_as<Square>;
  { body.size() } -> std::same_as<int>;
};

// On the heap, so a copy allocates.
class DequeBody {
 public:
  void push_neck(Trail& /*trail*/, Square square) { squares_.push_back(square); }
  void pop_tail() { squares_.pop_front(); }
  Square from_tail(const Trail& /*trail*/, int index) const { return squares_[index]; }
  int size() const { return static_cast<int>(squares_.size()); }

 private:
  std::deque<Square> squares_;
};

// A ring of its own, for boards of up to 127 squares. A copy takes the whole ring.
class RingBody {
 public:
  void push_neck(Trail& /*trail*/, Square square) { ring_[neck_++ % ring_.size()] = square; }
  void pop_tail() { ++tail_; }
  int size() const { return neck_ - tail_; }

  Square from_tail(const Trail& /*trail*/, int index) const {
    return ring_[(tail_ + index) % ring_.size()];
  }

 private:
  std::array<Square, 128> ring_{};
  std::uint16_t neck_ = 0;
  std::uint16_t tail_ = 0;
};

// Two places in the trail, which all states of a search share. A move only writes past the neck, so
// a state stays valid while its descendants are played. Its siblings all write the same square,
// their parent's head, so they stay valid too.
class TrailBody {
 public:
  void push_neck(Trail& trail, Square square) { trail[neck_++ % trail.size()] = square; }
  void pop_tail() { ++tail_; }
  int size() const { return neck_ - tail_; }

  Square from_tail(const Trail& trail, int index) const {
    return trail[(tail_ + index) % trail.size()];
  }

 private:
  std::uint16_t neck_ = 0;
  std::uint16_t tail_ = 0;
};

}  // namespace perflab::snake
