// Minimum covers, solution files and checkpoints.
#include <fstream>

#include "common/tests/catch.hpp"
#include "common/tests/folder.hpp"
#include "tetris/engine.hpp"
#include "tetris/minimal/cover_search.hpp"
#include "tetris/selections.hpp"
#include "tetris/tests/reference.hpp"

namespace perflab::tetris {
namespace {

using testing::mentions;
using testing::refusal;

using reference::problem_of;

Problem pco() { return problem_of("XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX", "*p4"); }
Problem seven_pieces() { return problem_of("XXX_______/XXX_______/XXX_______/XXX_______", "*p7"); }

std::vector<Solution> listed(const SolutionList& list) {
  std::vector<Solution> solutions;
  for (const Solution& solution : list) {
    solutions.push_back(solution);
  }
  return solutions;
}

// It asks to stop at its nth check.
RunControl stopping_after(int checks, const std::filesystem::path& checkpoint) {
  return {.threads = 1, .checkpoint = checkpoint, .should_stop = [checks]() mutable {
            return --checks < 0;
          }};
}

std::vector<QueueSet> random_builders(Random& random, std::size_t solutions, int each) {
  std::vector<QueueSet> builders(solutions, {std::vector<std::uint64_t>(2)});
  for (int queue = 0; queue < 100; ++queue) {
    for (int count = 0; count < each; ++count) {
      builders[random.below(solutions)].words[queue / 64] |= std::uint64_t{1} << (queue % 64);
    }
  }
  return builders;
}

std::uint64_t served(const std::vector<QueueSet>& builders, const Choice& choice) {
  QueueSet all{std::vector<std::uint64_t>(2)};
  for (const std::uint32_t solution : choice) {
    all |= builders[solution];
  }
  return all.size();
}

std::size_t smallest_by_trying_all(const std::vector<QueueSet>& builders) {
  std::size_t smallest = builders.size();
  for (unsigned subset = 0; subset < 1U << builders.size(); ++subset) {
    Choice choice;
    for (unsigned left = subset; left != 0; left &= left - 1) {
      choice.push_back(std::countr_zero(left));
    }
    smallest =
        choice.size() < smallest && served(builders, choice) == 100 ? choice.size() : smallest;
  }
  return smallest;
}

TEST_CASE("the cover search finds the minimum, however often it is resumed", "[keeping]") {
  Random random(8);
  const RunControl control;
  TaskRunner runner(control);

  int greedy_losses = 0;
  int resumptions = 0;
  for (int round = 0; round < 150; ++round) {
    const std::vector<QueueSet> builders = random_builders(random, 14, 3 + (round % 6));
    const std::size_t smallest = smallest_by_trying_all(builders);
    const Choice greedy = greedy_cover(builders);
    const CoverSearch fresh(needs_of(builders, runner), builders.size(), greedy);

    CoverSearch search = fresh;
    for (; !search.is_done(); ++resumptions) {
      REQUIRE(search.lower_bound() <= smallest);
      search.step();
      const std::vector<std::uint64_t> state = search.state();
      search = fresh;
      search.resume(state);
    }

    REQUIRE(served(builders, greedy) == 100);
    REQUIRE(served(builders, search.best()) == 100);
    REQUIRE(search.best().size() == smallest);
    greedy_losses += greedy.size() > smallest ? 1 : 0;
  }
  CHECK(greedy_losses > 10);
  CHECK(resumptions > 500);
}

TEST_CASE("a minimum cover is more than dropping covered solutions", "[keeping]") {
  const SolutionSet all = shipped_engine().path(
      problem_of("_________X/________XX/XX____XXXX/XX___XXXXX", "[JI]!,[SZTOL]!"));
  const SolutionSet fewest = minimum_cover(all);
  CHECK(all.solutions.size() == 12);
  CHECK(fewest.solutions.size() == 1);
  CHECK(fewest.is_minimum_cover());

  CHECK_FALSE(approximate_cover(all).is_minimum_cover());
  CHECK_THAT(refusal([&] { minimum_cover(fewest); }), mentions("only a cover"));
}

TEST_CASE("stopped searches resume to the same answers", "[keeping]") {
  const testing::Folder folder;
  const Engine engine = shipped_engine();
  const SolutionSet whole = engine.path(seven_pieces());

  int stops = 0;
  while (engine.path(seven_pieces(), stopping_after(10, folder.path / "path")).stopped) {
    REQUIRE(++stops < 1000);
  }
  CHECK(stops > 1);
  CHECK(listed(SolutionSet::load(folder.path / "path").solutions) == listed(whole.solutions));

  // Each run first takes a check for each of its 33 solutions.
  const Problem many = problem_of("_______XXX/________XX/XX____XXXX/XX_____XXX", "*p7");
  for (stops = 0; engine.percent(many, stopping_after(60, folder.path / "percent")).stopped();) {
    REQUIRE(++stops < 1000);
  }
  CHECK(stops > 1);
  CHECK(engine.percent(many, stopping_after(0, folder.path / "percent")).successes ==
        engine.percent(many).successes);

  CHECK_THAT(refusal([&] { engine.path(pco(), {.checkpoint = folder.path / "path"}); }),
             mentions("another search"));
  CHECK_THAT(refusal([&] { engine.path(many, {.checkpoint = folder.path / "percent"}); }),
             mentions("no tetris-solutions"));
}

TEST_CASE("a stopped cover never claims to be the minimum, and resumes", "[keeping]") {
  const testing::Folder folder;
  const SolutionSet all =
      shipped_engine().path(problem_of("XXX_____XX/XXX____XXX/XXX___XXXX/XXX____XXX", "I,*p4"));
  const SolutionSet fewest = minimum_cover(all);

  int partial_covers = 0;
  for (int checks = static_cast<int>(all.solutions.size()) + 1;; checks += 7) {
    const SolutionSet found = minimum_cover(all, stopping_after(checks, folder.path / "cover"));
    REQUIRE(found.cover.value_or(CoverFacts()).covered_queues == 711);
    REQUIRE(found.is_minimum_cover() == !found.stopped);
    if (!found.stopped) {
      CHECK(found.solutions.size() == fewest.solutions.size());
      break;
    }
    ++partial_covers;
  }
  CHECK(partial_covers > 0);
}

TEST_CASE("a stored set answers narrower patterns as a search would", "[keeping]") {
  const SolutionSet all = shipped_engine().path(pco());
  Problem narrower = pco();
  narrower.play.pattern = Pattern::parse("T,[ILS]p3");

  CHECK(reference::saves_of(for_pattern(all, narrower.play.pattern)) ==
        reference::saves_of(shipped_engine().path(narrower)));
  CHECK_THAT(refusal([&] { for_pattern(all, Pattern::parse("TTIL")); }), mentions("search anew"));
}

TEST_CASE("groups hold each solution once by its pieces, and once for each save", "[keeping]") {
  const SolutionSet all = shipped_engine().path(pco());
  std::uint64_t by_pieces = 0;
  for (const Group& group : grouped(all, Grouping::pieces)) {
    for (const Solution& solution : listed(group.solutions)) {
      by_pieces += std::ranges::is_permutation(letters_of(solution.placements), group.name) ? 1 : 0;
    }
  }
  CHECK(by_pieces == 18);

  std::map<reference::Tiling, std::set<char>> saves;
  for (const Group& group : grouped(all, Grouping::save)) {
    for (const Solution& solution : listed(group.solutions)) {
      saves[reference::tiling_of(solution)].insert(group.name.at(0));
    }
  }
  CHECK(saves == reference::solve(pco()).saves);
}

TEST_CASE("bits come back from the spool's file", "[keeping]") {
  BitSpool spool(3);
  const auto for_each_value = [](const auto& visit) {
    Random random(9);
    for (int count = 0; count < 40'000; ++count) {
      const int bits = 1 + static_cast<int>(random.below(64));
      visit(random.next() >> (64 - bits), bits);
    }
  };
  for_each_value([&](std::uint64_t value, int bits) { spool.put(value, bits); });

  BitSpool::Reader reader(spool);
  for_each_value([&](std::uint64_t value, int bits) { REQUIRE(reader.get(bits) == value); });
}

TEST_CASE("the files of version 1 open whole", "[keeping]") {
  const std::filesystem::path samples = PERFLAB_SAMPLES;
  CHECK(reference::saves_of(SolutionSet::load(samples / "pco-1.solutions")) ==
        reference::solve(pco()).saves);

  const SolutionSet cover = SolutionSet::load(samples / "pco-minimal-1.solutions");
  CHECK(cover.is_minimum_cover());
  CHECK(listed(cover.solutions).at(0).queues == listed(by_coverage(cover).solutions).at(0).queues);

  const testing::Folder folder;
  std::filesystem::copy_file(samples / "pco-1.percent", folder.path / "copy");
  CHECK(shipped_engine().percent(pco(), stopping_after(0, folder.path / "copy")).successes.size() ==
        514);

  std::fstream(folder.path / "copy", std::ios::in | std::ios::out).seekp(200).put('!');
  CHECK_THAT(
      refusal([&] { shipped_engine().percent(pco(), {.checkpoint = folder.path / "copy"}); }),
      mentions("damaged"));
}

}  // namespace
}  // namespace perflab::tetris
