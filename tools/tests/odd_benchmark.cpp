// A benchmark with every oddity that Google Benchmark allows. Its one argument scales the work.
// Most cases state their own time, so that tests of them do not depend on the machine.
#include <benchmark/benchmark.h>

#include <chrono>
#include <iostream>
#include <string>
#include <thread>

namespace {

using benchmark::Counter;
using benchmark::RegisterBenchmark;
using benchmark::State;

void take(State& state, int milliseconds) {
  for ([[maybe_unused]] const auto iteration : state) {
    state.SetIterationTime(milliseconds * 1e-3);
  }
}

void with_counters(State& state, int milliseconds) {
  take(state, milliseconds);
  state.SetBytesProcessed(state.iterations() * 1024);
  state.counters["share"] = 0.25 * milliseconds;
  state.SetLabel("ratio <b>2.5");
}

void sleep_for(int milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

void with_rates(State& state, int milliseconds) {
  for ([[maybe_unused]] const auto iteration : state) {
    sleep_for(milliseconds);
  }
  state.counters["flops"] = Counter(1000, Counter::kIsIterationInvariantRate);
  state.counters["each"] = Counter(10, Counter::kIsIterationInvariantRate | Counter::kInvert);
  state.counters["nodes"] = 7;
}

void on_a_thread(State& state, int milliseconds) {
  for ([[maybe_unused]] const auto iteration : state) {
    std::thread(sleep_for, milliseconds).join();
  }
}

void with_first_use(State& state, int milliseconds) {
  static int table = 500;
  for ([[maybe_unused]] const auto iteration : state) {
    state.SetIterationTime((milliseconds + table) * 1e-3);
    table = 0;
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::cout << "Loading tables\n{\"not\": a report\n";
  benchmark::Initialize(&argc, argv);
  const int scale = std::stoi(argv[1]);

  RegisterBenchmark("twin", take, scale)->UseManualTime();
  RegisterBenchmark("twin", take, 3 * scale)->UseManualTime();
  RegisterBenchmark("fixed", take, scale)->Iterations(3)->UseManualTime();
  RegisterBenchmark("summed", take, scale)->Repetitions(3)->ReportAggregatesOnly()->UseManualTime();
  RegisterBenchmark("hidden", take, scale)->ReportAggregatesOnly()->UseManualTime();
  RegisterBenchmark("threads", take, scale)->Threads(2)->UseManualTime();
  RegisterBenchmark("a<b>[1]+(c|d)", take, scale)->UseManualTime();
  RegisterBenchmark("slow/8", take, 4 * scale)->UseManualTime();
  RegisterBenchmark("quick/8", take, scale)->UseManualTime();
  RegisterBenchmark("counters", with_counters, scale)->UseManualTime();
  RegisterBenchmark("first-use", with_first_use, scale)->UseManualTime();
  RegisterBenchmark("rates", with_rates, scale)->Iterations(2)->UseRealTime();
  RegisterBenchmark("on-a-thread", on_a_thread, scale)->Iterations(2);
  RegisterBenchmark("error", [](State& state) { state.SkipWithError("no data"); });

  benchmark::RunSpecifiedBenchmarks();
  std::cout << "Done\n";
}
