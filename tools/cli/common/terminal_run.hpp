// Long work as a program runs it: with the flags that control it, Ctrl-C, and a line of progress.
#pragma once

#include <array>
#include <csignal>

#include "cli/common/terminal.hpp"
#include "common/run_control.hpp"

namespace perflab::cli {

// From the texts of --time-limit and --checkpoint. The time runs from this call. Throws InputError.
RunControl control_from_flags(int threads, const std::optional<std::string>& time_limit = {},
                              const std::optional<std::string>& checkpoint = {});

// While it lives, Ctrl-C and SIGTERM only ask the program to stop. Another of them, a second or
// more after the first, ends it at once.
class StopSignals {
 public:
  StopSignals();
  ~StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

  static bool received();

 private:
  std::array<struct sigaction, 2> earlier_{};
};

// While it lives, Ctrl-C stops the work that runs under `control`, and its progress and its
// warnings go to the terminal.
struct TerminalRun {
  explicit TerminalRun(RunControl from_flags = {});

  StopSignals signals;
  ProgressLine line;
  RunControl control;
};

}  // namespace perflab::cli
