// Runs a search's tasks on threads, reports its progress, saves it, and notices when it must stop.
#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <string_view>

#include "common/lookout.hpp"
#include "tetris/problem.hpp"

namespace perflab::tetris {

// Work that must stop leaves by this. Only work without a partial result lets it out.
struct Stopped : std::exception {
  const char* what() const noexcept override { return "the work was stopped"; }
};

class Runner {
 public:
  // A task returns what takes its result in. These run one at a time and in the tasks' order, so
  // threads change no result, and the finished tasks are always the first ones.
  using Commit = std::function<void()>;
  using Task = std::function<Commit(std::uint64_t task, std::size_t worker)>;
  using Save = std::function<void(const std::filesystem::path&)>;

  explicit Runner(const Effort& effort);

  std::size_t workers() const { return threads_.count(); }

  // Runs the tasks from `first` to `count`, and returns whether it got through them.
  bool run(std::string_view what, std::uint64_t first, std::uint64_t count, const Task& task);

  // Throws Stopped if the work must stop.
  void check();

  void report(double share, std::string_view what);

  // The checkpoint, if there is one to resume from. Throws InputError if it cannot be written.
  std::optional<std::filesystem::path> earlier_checkpoint() const;

  // Without a checkpoint these do nothing. A failure is only a warning.
  void save(const Save& write);
  void save_if_due(const Save& write);

 private:
  using Clock = std::chrono::steady_clock;

  const Effort& effort_;
  Threads threads_;
  Lookout lookout_;

  // These change only while the lookout is paused.
  double share_ = 0;
  std::string_view what_ = "the search";

  Clock::time_point next_save_;
  std::string last_warning_;
};

// Lets a busy loop ask whether it must stop, at next to no cost.
class Pulse {
 public:
  explicit Pulse(Runner& runner) : runner_(&runner) {}

  void beat() {
    if (++beats_ % interval == 0) {
      runner_->check();
    }
  }

  std::uint64_t beats() const { return beats_; }

 private:
  static constexpr std::uint64_t interval = 1 << 14;

  Runner* runner_;
  std::uint64_t beats_ = 0;
};

}  // namespace perflab::tetris
