// Catch2 benchmarks as people write them. Its arguments pick the tests.
#define CATCH_CONFIG_ENABLE_BENCHMARKING

#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/benchmark/catch_benchmark.hpp>
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_macros.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <chrono>
#include <thread>

namespace {

void nap(int milliseconds) { std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds)); }

}  // namespace

TEST_CASE("no benchmark") { CHECK(true); }

TEST_CASE("-odd, [name] \"too\"", "[!benchmark]") {
  BENCHMARK("nap") { nap(5); };
  SECTION("twice") {
    BENCHMARK("nap") { nap(1); };
    BENCHMARK("nap") { nap(1); };
  }
}

TEST_CASE("wrong", "[.wrong]") {
  BENCHMARK("nap") { nap(1); };
  const int sum = 3;
  CHECK(sum == 4);
}

int main(int count, char** arguments) { return Catch::Session().run(count, arguments); }
