#pragma once

#include "mastermind/engine.hpp"

namespace perflab::mastermind::testing {

// An engine as it treats large games, so that small ones test all of its rules.
inline Engine thorough(Engine engine) {
  engine.habits.lean_small_games = false;
  return engine;
}

inline Engine thorough_engine() { return thorough(shipped_engine()); }

}  // namespace perflab::mastermind::testing
