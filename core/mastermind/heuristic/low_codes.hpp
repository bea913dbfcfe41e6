#pragma once

#include <optional>
#include <span>
#include <vector>

#include "mastermind/rules.hpp"

namespace perflab::mastermind {

// Whether the guess gives each secret a reply of its own.
bool separates(Code guess, std::span<const Code> secrets);

// The lowest codes of a game. Many guesses separate a few secrets, so the lowest that does is
// mostly among these, and a walk in ascending order can stop there.
class LowCodes {
 public:
  explicit LowCodes(const Rules& rules);

  // The lowest guess that separates the secrets, if they are few and it is one of these codes.
  // Adds the pairs that it scores to `scores`.
  std::optional<Code> first_to_separate(std::span<const Code> secrets, std::uint64_t& scores) const;

 private:
  Rules rules_;
  std::vector<Code> codes_;  // The last repeats, up to a whole batch.
};

}  // namespace perflab::mastermind
