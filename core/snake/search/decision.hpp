// What a search is asked, and what it answers.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "common/run_control.hpp"
#include "snake/position.hpp"
#include "snake/simulator/moves.hpp"

namespace perflab::snake {

// Depths count turns, in each of which all snakes move.
inline constexpr int max_depth = 64;

// Throws InputError unless it is from 1 to that.
void check_depth(int depth);

enum class Searcher : std::uint8_t { automatic, alpha_beta, mcts };

std::string_view name_of(Searcher searcher);

// Takes "auto", "alpha-beta" or "mcts". Throws InputError.
Searcher parse_searcher(std::string_view text);

// The one that `automatic` stands for.
Searcher default_searcher(int snakes);

// A search ends at the first limit that it meets. Without a time, it is exactly repeatable.
struct Limits {
  // For alpha-beta, which a depth therefore makes the automatic choice.
  std::optional<int> depth = {};
  std::optional<Seconds> time = {};
  std::optional<std::uint64_t> nodes = {};

  bool any() const { return depth || time || nodes; }
};

struct Effort {
  Searcher searcher = Searcher::automatic;
  Limits limits = {};

  // For the ties of MCTS.
  std::uint64_t seed = 1;

  // Whether a snake that has only one move worth trying makes it without a search.
  bool hurries_forced_move = false;

  // Throws InputError unless there is a limit or a deadline, and the searcher can keep to all
  // limits.
  void check(const RunControl& control = {}) const;
};

// Alpha-beta's scores for the end of the game. They move towards 0 by one for each turn before it.
// A draw ranks just above a loss, so it is taken only to avoid one.
inline constexpr int win_score = 1'000'000;
inline constexpr int draw_score = -900'000;
inline constexpr int loss_score = -1'000'000;

enum class Verdict : std::uint8_t { open, win, draw, loss };

std::string_view name_of(Verdict verdict);

// The turns that a search expects. The moves of snakes that are out by then mean nothing.
struct Line {
  std::array<JointMove, max_depth> turns{};
  int length = 0;

  std::span<const JointMove> moves() const { return std::span(turns).first(length); }
};

struct Decision {
  Move move = Move::up;
  Searcher searcher = Searcher::alpha_beta;

  // Alpha-beta: the last depth that it finished. MCTS: the deepest that it looked.
  int depth = 0;

  // Joint moves applied.
  std::uint64_t nodes = 0;

  // Alpha-beta: the paranoid value at that depth. MCTS: the mean reward, in thousandths.
  int score = 0;

  Line line = {};

  // Whether its RunControl has ended the search.
  bool stopped = false;

  // What the score says of the game's end, if no food spawns and all rivals play against us.
  Verdict verdict() const;

  // 0 if the verdict is open.
  int turns_to_verdict() const;
};

}  // namespace perflab::snake
