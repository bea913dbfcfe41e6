#pragma once

#include <chrono>
#include <cstdio>
#include <mutex>
#include <string>
#include <string_view>

namespace perflab::cli {

// One line of progress on standard error, if that is a terminal. Short work shows none.
// Any thread may call it.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  // Whether a call of show() would be seen. It is cheap, so ask before making the text.
  bool is_due() const;
  void show(const std::string& text);

  // Shows a share of the work, from 0 to 1, and the time that the rest should take, if that is due.
  void show_share(double share, std::string_view what);

  double seconds() const;

 private:
  using Clock = std::chrono::steady_clock;

  // The pace is taken from here on, since work may resume half done, or follow other work.
  struct Phase {
    std::string what;
    double first_share = 0;
    double first_seen = 0;
  };

  // Its calls use each other.
  mutable std::recursive_mutex mutex_;
  Phase phase_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_shown_ = start_;
  bool on_terminal_;
};

// A line on standard error, in place of any line of progress.
void show_warning(const std::string& text);

// Whether the stream is a terminal that may be written to in colour.
bool takes_color(std::FILE* stream);

// As in "40 s", "12 min" or "3.5 h".
std::string rough_duration(double seconds);

}  // namespace perflab::cli
