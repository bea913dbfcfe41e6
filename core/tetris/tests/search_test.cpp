#include "common/tests/catch.hpp"
#include "tetris/engine.hpp"
#include "tetris/formats/listing.hpp"
#include "tetris/request.hpp"
#include "tetris/search/quick_wins.hpp"
#include "tetris/tests/reference.hpp"

namespace perflab::tetris {

// Each tag, and each choice on top of the shipped ones. The build generates its definition.
std::map<std::string, Engine> every_engine();

namespace {

using testing::mentions;
using testing::refusal;

std::set<std::string> listed(const QueueSet& set, const QueueGraph& queues) {
  std::set<std::string> texts;
  for (std::uint64_t number = 0; number < queues.count(); ++number) {
    if (set.contains(number)) {
      texts.insert(queues.queue_at(number));
    }
  }
  return texts;
}

using reference::problem_of;

template <class Check>
void on_random_problems(std::uint64_t seed, int solvable, const Check& check) {
  Random random(seed);
  for (int left = testing::trials(solvable); left > 0;) {
    const Problem problem = reference::random_problem(random);
    const bool has_solutions = shipped_engine().path(problem, {.threads = 1}).solutions.size() > 0;

    // The plain search is slow, so it checks only some of the many that have no solution.
    if (has_solutions || random.below(8) == 0) {
      CAPTURE(problem.field.to_text(), describe(problem));
      check(problem, reference::solve(problem));
      left -= has_solutions ? 1 : 0;
    }
  }
}

TEST_CASE("every engine finds the queues and the solutions that plain play finds", "[search]") {
  on_random_problems(5, 40, [](const Problem& problem, const reference::Answer& expected) {
    for (const auto& [name, engine] : every_engine()) {
      INFO(name);
      const Percent percent = engine.percent(problem, {.threads = 1});
      REQUIRE(percent.total == expected.queues.size());
      REQUIRE(listed(percent.successes, percent.puzzle->queues) == expected.successes());

      const SolutionSet set = engine.path(problem, {.threads = 1});
      REQUIRE(reference::saves_of(set) == expected.saves);
      REQUIRE(set.solutions.size() == expected.saves.size());
    }
  });
}

TEST_CASE("a solution is credited to just the queues that can build it", "[search]") {
  on_random_problems(7, 25, [](const Problem& problem, const reference::Answer& expected) {
    const SolutionSet set = shipped_engine().path(problem, {.threads = 1});
    const RunControl control;
    Monitor monitor(control);
    StopPoller poller(monitor);
    Assembler assembler(set.puzzle->mover, set.puzzle->start);

    for (const Solution& solution : set.solutions) {
      KnownWins wins(*set.puzzle);
      wins.add(assembler.stages(solution.placements), 0, poller);

      QueueSet credited;
      for (std::uint64_t word = 0; word < QueueSet::words_for(expected.queues.size()); ++word) {
        credited.words.push_back(wins.word(word));
      }
      REQUIRE(listed(credited, set.puzzle->queues) ==
              expected.builders.at(reference::tiling_of(solution)));
    }
  });
}

TEST_CASE("a beam that drops no board wins just the queues that plain play does", "[search]") {
  on_random_problems(8, 25, [](const Problem& problem, const reference::Answer& expected) {
    const Puzzle puzzle(problem);
    const RunControl control;
    Monitor monitor(control);
    KnownWins known(puzzle);
    QuickWins<Wide> quick(puzzle, known, false, monitor);

    QueueSet won{std::vector<std::uint64_t>(QueueSet::words_for(expected.queues.size()))};
    for (std::uint64_t number = 0; number < expected.queues.size(); ++number) {
      won.words[number / 64] |= quick.winners(number / 64, 1ULL << (number % 64));
    }
    REQUIRE(listed(won, puzzle.queues) == expected.successes());
  });
}

TEST_CASE("beams change no answer on open fields, whether or not all queues win", "[search]") {
  Problem without_hold = problem_of("XX________/XX________", "TILJSZ,*p3");
  without_hold.play.hold = false;
  without_hold.play.movement = Movement(Drop::hard, srs_kicks);

  std::uint64_t failures = 0;
  for (const Problem& problem :
       {problem_of("", "OSZLJIT,*p4"), problem_of("", "SSSSSSS,[IT],[LO],*,Z"), without_hold}) {
    const Percent expected = every_engine().at("choice beam_first=off").percent(problem);
    CHECK(shipped_engine().percent(problem).successes == expected.successes);
    failures += expected.total - expected.successes.size();
  }
  CHECK(failures > 0);
}

// The answers are solution-finder's.
TEST_CASE("larger fields have their known answers, on any threads and instructions", "[search]") {
  const Problem six_pieces = problem_of("_______XXX/________XX/XX____XXXX/XX_____XXX", "*p7");
  const Problem six_lines =
      problem_of("XXXX_____X/XXXX____XX/XXXX___XXX/XXXX___XXX/XXXX____XX/XXXXXX_XXX", "T,*p5");

  for (const char* name : {"tag shipped", "choice tiling_first=off"}) {
    const Engine engine = every_engine().at(name);
    testing::on_every_instruction_set([&] {
      CHECK(engine.percent(six_pieces).successes.size() == 4374);
      CHECK(engine.percent(six_lines).successes.size() == 2353);
      CHECK(engine.path(six_lines).solutions.size() == 224);
    });
    CHECK(engine.path(six_pieces).solutions.size() == 33);
  }
  CHECK(shipped_engine().path(problem_of("", "TILJSZOTILJ")).solutions.size() == 20'111);
}

TEST_CASE("a clear may join regions that whole pieces could not fill alone", "[search]") {
  Problem problem = problem_of("__XX____XX/XXXX____XX/__XXXXXXXX", "IIO", 3);
  problem.play.hold = false;
  for (const auto& [name, engine] : every_engine()) {
    CHECK(engine.percent(problem).successes.size() == 1);
  }
}

// A well of twelve lines, which is two cells wide in its top rows and one below them.
void check_well(const Engine& engine, int wide_rows, const std::string& pattern) {
  std::string field;
  for (int row = 0; row < most_lines; ++row) {
    field += row < wide_rows ? "XXXX__XXXX/" : "XXXX_XXXXX/";
  }

  Problem problem = problem_of(field, pattern);
  problem.play.hold = false;
  const reference::Answer expected = reference::solve(problem);
  REQUIRE(!expected.saves.empty());
  CHECK(engine.percent(problem).successes.size() == expected.successes().size());
  CHECK(reference::saves_of(engine.path(problem)) == expected.saves);
}

TEST_CASE("twelve lines take two words", "[search]") {
  check_well(shipped_engine(), most_lines, "[OI][OI][LJ][LJ]OO");
  for (const auto& [name, engine] : every_engine()) {
    INFO(name);
    check_well(engine, 8, "[OI][OI][LJ][LJ][OI]");
  }
}

TEST_CASE("a solution's steps and picture are covered by just its queues", "[search]") {
  on_random_problems(6, 15, [](const Problem& problem, const reference::Answer& expected) {
    const SolutionSet set = by_coverage(shipped_engine().path(problem));
    const Listing listing(set, {});
    listing.for_each(set.solutions, [&](std::uint64_t, const Shown& shown) {
      const std::set<std::string>& builders =
          expected.builders.at(reference::tiling_of(shown.solution));
      CHECK(shown.solution.queues == builders.size());
      CHECK(shown.picture.replacing(piece_letters, cell::empty) == problem.field);

      const std::vector<Target> steps =
          read_targets({encode_fumen(shown.steps(*set.puzzle))}, false);
      REQUIRE(steps.at(0).picture == shown.picture);
      const Cover by_steps = cover(steps, problem.play);
      std::set<std::string> starts;
      for (const std::string& queue : listed(by_steps.any, by_steps.queues)) {
        starts.insert(queue.substr(0, set.puzzle->queues.length()));
      }
      CHECK(starts == builders);

      Cover by_picture = cover(targets_of(std::array{shown.page()}), problem.play);
      CHECK((by_picture.any &= by_steps.any) == by_steps.any);
    });
  });
}

TEST_CASE("setups fill their target, stay in its margin, and miss none", "[search]") {
  Random random(7);
  for (int solvable = 0; solvable < testing::trials(15);) {
    Problem problem = reference::random_problem(random);
    problem.aim = Aim::setup;
    problem.pieces = 2;
    for (Wide open = open_cells(problem.field, problem.height.value_or(0)); open != 0;
         open &= open - 1) {
      problem.field.set({lowest_bit(open) % width, lowest_bit(open) / width},
                        std::string_view("*.....__").at(random.below(8)));
    }

    if (refusal([&] { Puzzle{problem}; }).empty()) {
      CAPTURE(problem.field.to_text(), describe(problem));
      std::set<reference::Tiling> found;
      for (const auto& [tiling, saves] : reference::saves_of(shipped_engine().path(problem))) {
        found.insert(tiling);
      }

      const reference::Answer expected = reference::solve(problem);
      REQUIRE(std::ranges::equal(found, expected.saves, {}, {},
                                 [](const auto& own) { return own.first; }));
      solvable += found.empty() ? 0 : 1;
    }
  }
}

TEST_CASE("without a number of pieces, each piece of a setup is needed", "[search]") {
  Problem problem = problem_of("....______/****______", "[IO]!");
  problem.aim = Aim::setup;
  CHECK(shipped_engine().path(problem).solutions.size() == 1);

  problem.play.pattern = Pattern::parse("II");
  CHECK(shipped_engine().path(problem).solutions.size() == 1);
  problem.pieces = 2;
  CHECK(reference::saves_of(shipped_engine().path(problem)).begin()->first.size() == 2);
}

TEST_CASE("a mirrored target is built by the mirrored queues", "[search]") {
  const std::vector<Target> targets =
      read_targets({"LLL_____SS/LOO____SST/JOO___ZZTT/JJJ____ZZT"}, true);
  CHECK(targets.at(1).picture == Picture::parse("ZZ_____JJJ/TZZ____OOJ/TTSS___OOL/TSS____LLL"));

  const Cover found = cover(targets, {Pattern::parse("[^I]!")});
  CHECK(found.builders.at(0).size() == found.builders.at(1).size());
  CHECK(found.all.size() < found.builders.at(0).size());
  CHECK(found.any.size() + found.all.size() == 2 * found.builders.at(0).size());

  CHECK_THAT(refusal([] { read_targets({"TTT_______"}, false); }), mentions("no whole pieces"));
  CHECK_THAT(refusal([&] { cover(targets, {Pattern::parse("*p5")}); }), mentions("add 1 more"));
}

TEST_CASE("the targets of a cover share the limit on their choices", "[search]") {
  std::string rows;
  for (int y = 0; y < most_lines; ++y) {
    rows += "IIIIIIIII_/";
  }
  const Page page{.field = Picture::parse(rows)};
  const std::size_t choices = targets_of(std::array{page}).front().choices.size();
  const std::size_t too_many = (most_cover_choices / choices) + 1;

  CHECK_THAT(refusal([&] { targets_of(std::vector(too_many, page)); }), mentions("1,000,000"));
  CHECK_THAT(refusal([&] { read_targets(std::vector(too_many, rows), false); }),
             mentions("1,000,000"));
}

TEST_CASE("a field that cannot be searched is refused with its cause", "[basics]") {
  const auto refusal_of = [](const Problem& problem) {
    return refusal([&] { shipped_engine().percent(problem); });
  };
  CHECK_THAT(refusal_of(problem_of("X_________", "*p7", 2)), mentions("19 open cells"));
  CHECK_THAT(refusal_of(problem_of("XX________", "T", 1)), mentions("add 1 more"));
  CHECK_THAT(refusal_of(problem_of("XX________/XX________", "*p7", 1)), mentions("raise it to 2"));
  CHECK_THAT(refusal_of(problem_of("XXXXXXXXXX", "T", 1)), mentions("full already"));
  CHECK_THAT(refusal_of(problem_of("", "T", 13)), mentions("1 to 12"));
  CHECK_THAT(refusal_of(problem_of("", "***********")), mentions("the limit is 268435456"));

  CHECK(Puzzle(problem_of("XXXX______", "*p7*p4")).height == 4);
  CHECK(Puzzle(problem_of("XXXX____XX/__XXXXXXXX/__XXXXXXXX", "*p7")).height == 3);
}

}  // namespace
}  // namespace perflab::tetris
