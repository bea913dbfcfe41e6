// What a search is asked.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/run_control.hpp"
#include "tetris/movement.hpp"
#include "tetris/picture.hpp"
#include "tetris/queues/pattern.hpp"

namespace perflab::tetris {

// The pieces that come, and what the player may do with them.
struct Play {
  Pattern pattern;
  bool hold = true;
  Movement movement = {};

  bool operator==(const Play&) const = default;
};

enum class Aim : std::uint8_t {
  perfect_clear,  // Fill every open cell below the height.
  setup,          // Fill the field's wanted cells, and no others but its margin.
};

struct Problem {
  Picture field;
  Play play;

  // The lines to clear. The default is 4 if that can be, and otherwise the fewest that can.
  std::optional<int> height = {};

  Aim aim = Aim::perfect_clear;

  // For a setup: take exactly this many pieces, even some that fill only the margin.
  std::optional<int> pieces = {};

  bool operator==(const Problem&) const = default;
};

// The letter for a colour's name, such as "cyan" or "cy". Any other word stays as it is.
std::string color_letters(std::string_view word);

// Turns a picture's colours into the marks of a setup. With no `wanted` letters, a picture without
// marks wants all its colours but the margin's. Throws InputError for a letter that is no colour.
Picture marked(const Picture& picture, std::string_view wanted, std::string_view margin);

// On one thread, these repeat exactly.
struct WorkCounters {
  std::uint64_t boards = 0;   // Those on which a piece was tried.
  std::uint64_t tilings = 0;  // Those whose order was looked for.

  WorkCounters& operator+=(const WorkCounters& other) {
    boards += other.boards;
    tilings += other.tilings;
    return *this;
  }
};

}  // namespace perflab::tetris
