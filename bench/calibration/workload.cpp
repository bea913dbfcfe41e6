// The work that `perflab calibrate` times. Usage: perflab-workload CASE WORK
// WORK is a percentage: 101 does 1% more than 100, in the same code. At 0, the case does the plain
// work that its other amounts are compared with.
#include <benchmark/benchmark.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <numeric>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "common/random.hpp"

namespace {

using benchmark::State;

// Loads, stores and multiplications, which compete for the core as a real kernel's do.
[[gnu::noinline]] void fill_histogram(int draws) {
  std::array<std::uint32_t, 1024> histogram{};
  perflab::Random random(1);

  for (int draw = 0; draw < draws; ++draw) {
    ++histogram[random.below(histogram.size())];
  }
  benchmark::DoNotOptimize(histogram);
}

// The next place of each place, in one random cycle through them all (Sattolo's shuffle).
std::vector<std::uint32_t> random_cycle(std::size_t bytes) {
  std::vector<std::uint32_t> next(bytes / sizeof(std::uint32_t));
  std::iota(next.begin(), next.end(), 0);

  perflab::Random random(1);
  for (std::size_t place = next.size() - 1; place > 0; --place) {
    std::swap(next[place], next[random.below(place)]);
  }
  return next;
}

void steady(State& state, int work) {
  for ([[maybe_unused]] const auto iteration : state) {
    fill_histogram(work * 1000);
  }
}

// A walk whose table fits a core's own cache, until another program takes a turn there.
void cache(State& state, int work) {
  constexpr std::size_t kibibyte = 1024;
  static const auto next = random_cycle(work == 0 ? 8192 * kibibyte : 384 * kibibyte);
  const int steps = work == 0 ? 10'000 : work * 100;

  std::uint32_t place = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    for (int step = 0; step < steps; ++step) {
      place = next[place];
    }
    benchmark::DoNotOptimize(place);
  }
}

void on_a_thread(State& state, int work) {
  for ([[maybe_unused]] const auto iteration : state) {
    if (work == 0) {
      fill_histogram(500'000);
    } else {
      std::thread(fill_histogram, work * 7500).join();
    }
  }
}

void waits(State& state, int work) {
  for ([[maybe_unused]] const auto iteration : state) {
    fill_histogram(work == 0 ? 200'000 : work * 1000);
    if (work != 0) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
}

// A tenth less on each call, and a flush on every 2,000th.
void rare_cost(State& state, int work) {
  static int calls = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    fill_histogram(work == 0 ? 20'000 : work * 180);
    if (work != 0 && ++calls % 2000 == 0) {
      fill_histogram(work * 240'000);
    }
  }
}

// The first call builds a table, and each call then does half the work.
void first_use(State& state, int work) {
  static bool has_table = false;
  for ([[maybe_unused]] const auto iteration : state) {
    if (work != 0 && !std::exchange(has_table, true)) {
      fill_histogram(50'000'000);
    }
    fill_histogram(work == 0 ? 20'000 : work * 100);
  }
}

// Most of the process's time lies outside the timer.
void paused(State& state, int work) {
  for ([[maybe_unused]] const auto iteration : state) {
    state.PauseTiming();
    fill_histogram(200'000);
    state.ResumeTiming();
    fill_histogram(work == 0 ? 20'000 : work * 400);
  }
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);

  const std::map<std::string, void (*)(State&, int)> cases = {
      {"steady", steady},       {"cache", cache},         {"thread", on_a_thread}, {"waits", waits},
      {"rare-cost", rare_cost}, {"first-use", first_use}, {"paused", paused},
  };
  if (argc != 3 || !cases.contains(argv[1])) {
    return 2;
  }

  benchmark::RegisterBenchmark(argv[1], cases.at(argv[1]), std::stoi(argv[2]));
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
