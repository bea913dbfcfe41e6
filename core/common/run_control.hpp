// How a caller controls long work, in every study: its threads, its end, and its reports.
#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/threads.hpp"

namespace perflab {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
using Deadline = std::chrono::time_point<Clock, Seconds>;

// Throws InputError for a limit below 0.
Deadline deadline_after(Seconds time_limit);

// Each job fills in what it knows.
struct Progress {
  // The work that is under way, as in "the queues". It lasts only as long as the report.
  std::string_view what{};
  double share = 0;  // An estimate, from 0 to 1.

  // A rough guess at the time of the whole job, made before it began.
  std::optional<Seconds> forecast{};

  // Of a search for a minimum.
  std::uint64_t nodes = 0;
  std::optional<int> best{};
  int lower_bound = 0;
};

// A job that is stopped returns what it has so far, marked as stopped. If that is nothing, it
// throws Stopped. If one of the functions here throws anything else, that ends the job and comes
// out of it.
struct RunControl {
  // No answer depends on this.
  int threads = all_cores;

  std::optional<Deadline> deadline{};

  // A job that can resume does so from this file, and keeps it up to date.
  std::optional<std::filesystem::path> checkpoint{};

  // These are called from any thread, but one call at a time. The first two are called often.
  std::function<bool()> should_stop{};
  std::function<void(const Progress&)> on_progress{};
  std::function<void(const std::string&)> on_warning{};
};

struct Stopped : std::exception {
  const char* what() const noexcept override { return "the work was stopped"; }
};

}  // namespace perflab
