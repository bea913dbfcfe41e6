// How a piece may get from above the field to its place.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tetris/kicks.hpp"

namespace perflab::tetris {

enum class Drop : std::uint8_t {
  hard,        // Straight down, in any orientation and column.
  soft,        // Any run of steps left, right and down, and of quarter turns.
  half_turns,  // The same, and half turns.
};

// It keeps only the turns that its drop can use, so movements that act alike are equal.
class Movement {
 public:
  Movement() = default;

  // Throws InputError if the drop needs half turns that the table lacks.
  Movement(Drop drop, const KickTable& kicks);

  Drop drop() const { return drop_; }
  const KickTable& kicks() const { return kicks_; }

  bool operator==(const Movement&) const = default;

 private:
  Drop drop_ = Drop::soft;
  KickTable kicks_ = srs_kicks;
};

// "soft", "hard" or "180". Another name throws InputError.
Drop drop_named(std::string_view name);
std::string_view name_of(Drop drop);

// "srs", "jstris", "tetrio", "none", or the path of a kick file. Throws InputError.
KickTable load_kicks(const std::string& name_or_path);
FullSpinKicks load_full_spins(const std::string& name_or_path);

// As in "soft drop with SRS".
std::string describe(const Movement& movement);

}  // namespace perflab::tetris
