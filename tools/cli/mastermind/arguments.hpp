// The command line, as typed.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/threads.hpp"
#include "mastermind/alphabet.hpp"
#include "mastermind/heuristic/problem.hpp"

namespace perflab::cli {

struct RuleArguments {
  std::optional<int> pegs;
  std::optional<int> colors;
  std::optional<std::string> alphabet;
  bool no_repeats = false;
  bool no_leading_zero = false;
  bool consistent = false;
  int threads = all_cores;
};

struct EffortArguments {
  std::optional<int> width;
  std::optional<std::string> time_limit;
  std::optional<std::string> memory;
  std::optional<std::string> checkpoint;
  std::optional<int> key_seed;
  std::optional<std::string> without;
};

struct SolveArguments {
  RuleArguments rules;
  std::string strategy = "optimal";
  std::string objective = "total";
  std::optional<int> max_depth;
  std::optional<std::string> first;
  std::optional<std::string> out;
  bool tree = false;
  EffortArguments effort;
};

struct VerifyArguments {
  RuleArguments rules;
  std::string file;
};

struct ConvertArguments {
  RuleArguments rules;
  std::string source;
  std::string destination;
};

struct AdviceArguments {
  RuleArguments rules;
  std::optional<std::string> strategy;
  std::optional<std::string> follow;
};

struct NextArguments {
  AdviceArguments advice;
  std::vector<std::string> turns;
  std::optional<int> show;
};

struct PlayArguments {
  AdviceArguments advice;
  std::string role = "codebreaker";
  std::optional<std::string> secret;
  std::optional<int> seed;
};

struct ScoreArguments {
  RuleArguments rules;
  std::string secret;
  std::string guess;
};

struct NamedRules {
  mastermind::Rules rules;
  mastermind::Alphabet alphabet;
};

// The arguments on top of `defaults`. Throws InputError if they describe no game.
NamedRules resolve(const RuleArguments& arguments, mastermind::Rules defaults = {});

// The default rules, with as many pegs as a code that the user typed.
mastermind::Rules rules_fitting(std::string_view code);

// The values of --strategy, and the heuristic that one names. "optimal" names none.
std::vector<std::string> strategy_names();
std::optional<mastermind::Heuristic> heuristic_named(std::string_view name);

}  // namespace perflab::cli
