// What a cover asks of the way in which a target is built, as in solution-finder's modes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tetris/moves/t_spin.hpp"

namespace perflab::tetris {

struct CoverMode {
  enum class Kind : std::uint8_t {
    normal,
    back_to_back,  // Every clear is a T-spin, or has four lines.
    t_spin,        // Some clear is a full T-spin of at least `lines`, or any T-spin if that is 0.
    tetris,        // Some clear has four lines.
    tetris_end,    // The last piece clears four lines.
    lines,         // Every clear has at least `lines` or, with `or_perfect`, empties the field.
  };

  // Takes solution-finder's names, such as "tsd" and "2L-or-pc". Throws InputError.
  static CoverMode named(std::string_view name);

  Kind kind = Kind::normal;
  int lines = 0;
  bool or_perfect = false;
};

// A drop under which only T may be steered, and every other piece falls straight.
struct TDrop {
  // For "tsoft", "tsz", "tsm", "tss", "tsd", "tst" and their long names, and otherwise nothing.
  static std::optional<TDrop> named(std::string_view name);

  // Each T must make at least this spin, and clear at least these lines.
  TSpin spin = TSpin::none;
  int lines = 0;
};

struct CoverRules {
  CoverMode mode;
  std::optional<TDrop> t_drop;

  // How a piece moves if it is steered.
  SpinRules turning;

  // Under a T-spin mode, this many clears from the start must be T-spins or have four lines.
  int starting_back_to_back = 0;

  // This many pieces at the end may be steered, whatever the drop.
  int last_soft_drops = 0;

  // Under a mode of lines: the most pieces that cannot fall straight, and the most clears.
  std::optional<int> most_soft_drops;
  std::optional<int> most_clears;

  // A queue counts only for the first target that it can build.
  bool by_priority = false;

  // Throws InputError for a number below 0, or for one that the mode has no use for.
  void validate() const;

  bool restricts_moves() const {
    return mode.kind != CoverMode::Kind::normal || t_drop || last_soft_drops > 0;
  }
};

}  // namespace perflab::tetris
