#include <algorithm>
#include <atomic>
#include <latch>
#include <numeric>
#include <vector>

#include "common/task_runner.hpp"
#include "common/tests/catch.hpp"
#include "common/tests/folder.hpp"

namespace perflab::testing {
namespace {

constexpr int many_threads = 8;

TEST_CASE("tests run more threads at once than there are cores") {
  const Threads threads(many_threads);
  REQUIRE(threads.count() == many_threads);

  std::latch all_running(many_threads);
  std::vector<int> tasks_by_index(many_threads);
  threads.run([&] {
    threads.for_each(many_threads, [&](std::size_t /*task*/) {
      ++tasks_by_index[threads.index()];
      all_running.arrive_and_wait();
    });
  });
  CHECK(tasks_by_index == std::vector(many_threads, 1));
}

// Hidden, since it is only for `tools/run races`, which expects ThreadSanitizer to object.
TEST_CASE("two tasks race for a counter", "[.planted-race]") {
  const Threads threads(2);
  std::latch both_running(2);
  int counter = 0;

  // It may miss two writes at the same instant. They take turns, in a way that gives it no order.
  std::atomic<std::size_t> turn = 0;
  threads.run([&] {
    threads.for_each(2, [&](std::size_t task) {
      both_running.arrive_and_wait();
      while (turn.load(std::memory_order_relaxed) != task) {
      }
      ++counter;
      turn.store(task + 1, std::memory_order_relaxed);
    });
  });
  CHECK(counter > 0);
}

TEST_CASE("the tasks that count are the first ones, in order, wherever a job is stopped") {
  for (const int checks : {0, 1, 50, 1'000'000}) {
    int asked = 0;
    std::vector<double> shares;
    const RunControl control{.threads = many_threads,
                             .should_stop = [&] { return ++asked > checks; },
                             .on_progress = [&](const auto& now) { shares.push_back(now.share); }};

    std::vector<std::uint64_t> committed;
    const auto task = [&](std::uint64_t number, std::size_t /*worker*/) -> TaskRunner::Commit {
      return [&committed, number] { committed.push_back(number); };
    };
    TaskRunner runner(control);
    const bool has_finished = runner.run({.what = "the test"}, 3, 1000, task);

    std::vector<std::uint64_t> first_ones(committed.size());
    std::iota(first_ones.begin(), first_ones.end(), 3);
    CHECK(committed == first_ones);
    CHECK(has_finished == (committed.size() == 997));
    CHECK(runner.has_stopped() == (asked > checks));
    CHECK(std::ranges::is_sorted(shares));
  }
}

TEST_CASE("a deadline that has passed stops a job, and a limit below 0 is refused") {
  const RunControl late{.deadline = deadline_after(Seconds(0))};
  const RunControl early{.deadline = deadline_after(Seconds(1e300))};
  CHECK_THROWS_AS(Monitor(late).check(), Stopped);
  CHECK_FALSE(Monitor(early).must_stop());
  CHECK_THAT(refusal([] { deadline_after(Seconds(-1)); }), mentions("time limit"));
}

TEST_CASE("a save that fails again and again is one warning") {
  const Folder folder;
  std::vector<std::string> warnings;
  const RunControl control{.checkpoint = folder.path / "state",
                           .on_warning = [&](const auto& text) { warnings.push_back(text); }};
  const auto fail = [](const auto& /*path*/) { throw InputError("the disk is full"); };

  Monitor monitor(control);
  CHECK_FALSE(monitor.earlier_checkpoint());
  CHECK_FALSE(monitor.save(fail));
  CHECK_FALSE(monitor.save(fail));
  CHECK(monitor.save([](const auto& /*path*/) {}));
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], mentions("the disk is full"));
}

}  // namespace
}  // namespace perflab::testing
