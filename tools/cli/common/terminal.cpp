#include "cli/common/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "common/environment.hpp"

namespace perflab::cli {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

ProgressLine::ProgressLine() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressLine::~ProgressLine() {
  if (last_shown_ != start_) {
    static_cast<void>(std::fputs(erase_line, stderr));
  }
}

bool ProgressLine::is_due() const {
  if (!on_terminal_) {
    return false;
  }

  const std::scoped_lock lock(mutex_);
  return Clock::now() - last_shown_ >= std::chrono::milliseconds(500);
}

void ProgressLine::show(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  last_shown_ = Clock::now();

  const std::string line = fmt::format("{}{:.0f} s: {}", erase_line, seconds(), text);
  static_cast<void>(std::fputs(line.c_str(), stderr));
}

void ProgressLine::show_share(double share, std::string_view what) {
  const std::scoped_lock lock(mutex_);
  if (what != phase_.what || share < phase_.first_share) {
    phase_ = {std::string(what), share, seconds()};
  }
  if (!is_due()) {
    return;
  }

  std::string text = fmt::format("{:.1f}% of {}", 100 * share, what);
  if (share > phase_.first_share) {
    const double pace = (seconds() - phase_.first_seen) / (share - phase_.first_share);
    text += fmt::format(", about {} left", rough_duration(pace * (1 - share)));
  }
  show(text);
}

double ProgressLine::seconds() const {
  return std::chrono::duration<double>(Clock::now() - start_).count();
}

void show_warning(const std::string& text) {
  const std::string line = (isatty(STDERR_FILENO) != 0 ? erase_line : "") + text + "\n";
  static_cast<void>(std::fputs(line.c_str(), stderr));
}

bool takes_color(std::FILE* stream) {
  return isatty(fileno(stream)) != 0 && environment_variable("NO_COLOR").empty() &&
         environment_variable("TERM") != "dumb";
}

std::string rough_duration(double seconds) {
  if (seconds < 90) {
    return fmt::format("{:.0f} s", seconds);
  }
  if (seconds < 90 * 60) {
    return fmt::format("{:.0f} min", seconds / 60);
  }
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace perflab::cli
