#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/common/program.hpp"
#include "common/threads.hpp"

namespace perflab::cli {

// Cards may be spread over several arguments.
using CardWords = std::vector<std::string>;

struct EquityArguments {
  std::vector<std::string> ranges;
  CardWords board;
  CardWords dead;
  std::optional<std::string> samples;
  std::optional<std::string> seed;
  std::optional<std::string> time_limit;
  int threads = all_cores;
};

Outcome run_rank(const CardWords& cards);
Outcome run_count(int cards);
Outcome run_equity(const EquityArguments& arguments);

}  // namespace perflab::cli
