#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/common/program.hpp"
#include "cli/snake/arguments.hpp"
#include "common/threads.hpp"

namespace perflab::cli {

struct PerftArguments {
  std::string file;
  std::optional<int> depth;
  int threads = all_cores;
};

struct StepArguments {
  std::string file;
  std::vector<std::string> moves;
  std::optional<std::string> seed;
};

struct MoveArguments {
  std::string file;
  SearchArguments search;
  std::optional<std::string> you;
  bool draws = false;
};

struct ServeArguments {
  std::string host = "127.0.0.1";
  std::optional<int> port;
  std::optional<int> margin_ms;
  SearchArguments search;
  bool is_verbose = false;
};

struct ArenaArguments {
  std::vector<std::string> players;
  std::optional<int> games;
  std::optional<int> snakes;
  std::optional<int> width;
  std::optional<int> height;
  std::optional<int> time_ms;
  std::optional<int> max_turns;
  std::optional<std::string> seed;
  std::string ruleset = "standard";
  int threads = all_cores;
};

Outcome run_perft(const PerftArguments& arguments);
Outcome run_step(const StepArguments& arguments, bool prints_json);
Outcome run_move(const MoveArguments& arguments);
Outcome run_serve(const ServeArguments& arguments, bool prints_json);
Outcome run_arena(const ArenaArguments& arguments);

}  // namespace perflab::cli
