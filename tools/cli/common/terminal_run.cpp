#include "cli/common/terminal_run.hpp"

#include <atomic>
#include <cerrno>
#include <chrono>

#include "common/error.hpp"
#include "common/quantities.hpp"

namespace perflab::cli {
namespace {

constexpr std::array signals{SIGINT, SIGTERM};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler has no other way
std::atomic<Clock::time_point> first_received{};
static_assert(decltype(first_received)::is_always_lock_free);

// Programs such as `timeout` send one signal twice, and that is still the first request.
void note_signal(int number) {
  Clock::time_point first{};
  if (!first_received.compare_exchange_strong(first, Clock::now()) &&
      Clock::now() - first >= std::chrono::seconds(1)) {
    static_cast<void>(std::signal(number, SIG_DFL));
    static_cast<void>(std::raise(number));
  }
}

}  // namespace

StopSignals::StopSignals() {
  struct sigaction action{};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;

  for (std::size_t index = 0; index < signals.size(); ++index) {
    sigaction(signals[index], &action, &earlier_[index]);
  }
}

StopSignals::~StopSignals() {
  for (std::size_t index = 0; index < signals.size(); ++index) {
    sigaction(signals[index], &earlier_[index], nullptr);
  }
}

bool StopSignals::received() { return first_received.load() != Clock::time_point{}; }

RunControl control_from_flags(int threads, const std::optional<std::string>& time_limit,
                              const std::optional<std::string>& checkpoint) {
  RunControl control{.threads = threads, .checkpoint = checkpoint};
  if (time_limit) {
    control.deadline = deadline_after(parse_seconds(*time_limit, "--time-limit"));
  }
  if (checkpoint && checkpoint->empty()) {
    throw InputError("--checkpoint needs the name of a file");
  }
  return control;
}

TerminalRun::TerminalRun(RunControl from_flags) : control(std::move(from_flags)) {
  control.should_stop = StopSignals::received;
  control.on_progress = [this](const Progress& now) { line.show_share(now.share, now.what); };
  control.on_warning = [](const std::string& text) {
    show_warning(std::string(program_invocation_short_name) + ": " + text);
  };
}

}  // namespace perflab::cli
