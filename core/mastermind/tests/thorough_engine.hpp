#pragma once

#include "mastermind/engine.hpp"

namespace perflab::mastermind::testing {

// The shipped engine as it treats large games, so that small ones test all of its rules.
inline Engine thorough_engine() {
  Engine engine = shipped_engine();
  engine.lean_small_games = false;
  return engine;
}

}  // namespace perflab::mastermind::testing
