// solution-finder's language for sets of queues, as in `T,[^T]p3;*p4`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tetris/piece.hpp"

namespace perflab::tetris {

inline constexpr int longest_queue = 64;

class Pattern {
 public:
  // One place in a queue.
  struct Draw {
    PieceSet bag = 0;
    bool opens_bag = true;  // If not, the pieces drawn since the bag was opened are gone.

    bool operator==(const Draw&) const = default;
  };

  // Throws InputError, which names the place and the fix.
  static Pattern parse(std::string_view text);

  // The pieces in each queue.
  int length() const { return length_; }

  // The queues are those of any alternative.
  std::size_t alternatives() const { return length_ == 0 ? 0 : draws_.size() / length_; }
  const Draw& draw(std::size_t alternative, int place) const {
    return draws_[(alternative * length_) + place];
  }

  // In one spelling, whichever was read.
  std::string to_text() const;

  bool operator==(const Pattern&) const = default;

 private:
  void add(const std::vector<Draw>& alternative, std::string_view text);

  std::vector<Draw> draws_;
  int length_ = 0;
};

}  // namespace perflab::tetris
