// Threads, widths, stops and caps on memory: none may change or overstate an answer.
#include <stdexcept>

#include "common/tests/catch.hpp"
#include "mastermind/exact/driver/memory_plan.hpp"
#include "mastermind/tests/reference.hpp"
#include "mastermind/tests/thorough_engine.hpp"

namespace perflab::mastermind::testing {
namespace {

using perflab::testing::mentions;
using perflab::testing::refusal;

// Whole games and positions, with sets large enough to be shared out among threads.
std::vector<Problem> assorted_problems() {
  Random random(31);
  std::vector<Problem> problems{{}, {.max_depth = 5}, {.objective = Objective::depth}};

  for (const auto& [colors, pegs] : {std::pair(8, 3), {6, 4}, {3, 6}}) {
    for (const Rules& rules : under_every_rule(colors, pegs)) {
      const Problem position{.rules = rules, .history = random_history(rules, 400, random)};
      const std::vector<Problem> more = under_every_objective(position, random);
      problems.insert(problems.end(), more.begin(), more.end());
    }
  }
  return problems;
}

RunControl many_threads() { return {.threads = 8}; }

Finding search(const Problem& problem, const Effort& effort,
               const RunControl& control = many_threads()) {
  return thorough_engine().search(problem, effort, control);
}

// Whatever was left undone, the strategy is whole, and the bounds enclose the optimum.
void check_honesty(const Problem& problem, const Finding& finding, const Solution& optimum) {
  if (!finding.strategy) {
    CHECK(problem.max_depth.has_value());
    CHECK_FALSE((finding.proved && optimum.strategy));
    return;
  }

  check_tree(problem, {.strategy = finding.strategy, .optimum = finding.value, .counters = {}});
  CHECK(finding.lower_bound <= optimum.optimum);
  CHECK(optimum.optimum <= finding.value);
  CHECK(finding.proved == (finding.lower_bound == finding.value));
}

TEST_CASE("no effort changes the tree of a finished proof", "[effort]") {
  for (const Problem& problem : assorted_problems()) {
    INFO(describe(problem));
    const Solution expected = shipped_engine().solve_exact(problem);

    for (const Effort& effort : {
             Effort{},
             Effort{.width = 1 << 20},
             Effort{.memory = least_memory(problem.rules)},
             Effort{.memory = least_memory(problem.rules), .without = PruningRule::multisets},
             Effort{.memory = 2 * least_memory(problem.rules), .without = PruningRule::multisets},
             Effort{.key_seed = 1, .without = PruningRule::canonical_keys},
             Effort{.key_seed = 2, .without = PruningRule::shortlist},
             Effort{.without = PruningRule::multisets},
         }) {
      const Finding finding = search(problem, effort);
      REQUIRE(finding.strategy == expected.strategy);
      CHECK((finding.proved && !finding.stopped));
      CHECK(finding.value == expected.optimum);
    }
  }
}

TEST_CASE("a rule that is left out is not used", "[effort]") {
  constexpr std::uint64_t all_pairs = std::uint64_t{1296} * 1296;
  const Counters all = search({}, {}, {.threads = 1}).counters;
  CHECK(search({}, {.without = PruningRule::canonical_keys}, {.threads = 1}).counters.nodes >
        all.nodes);
  CHECK(search({}, {.without = PruningRule::shortlist}, {.threads = 1}).counters.scores ==
        all_pairs);

  const Counters by_table =
      search({}, {.without = PruningRule::multisets}, {.threads = 1}).counters;
  CHECK(by_table.scores > all_pairs);
  CHECK(by_table.guesses > all.guesses);
}

TEST_CASE("threads agree on a tree for a larger game", "[effort]") {
  const Problem problem{.rules = {4, 7}};
  CHECK(search(problem, {}).strategy == thorough_engine().solve_exact(problem).strategy);
}

TEST_CASE("a narrow search is honest, and the same on any threads", "[effort]") {
  for (const Problem& problem : assorted_problems()) {
    INFO(describe(problem));
    const Solution optimum = thorough_engine().solve_exact(problem);

    for (const int width : {1, 5}) {
      const Finding finding = search(problem, {.width = width}, {.threads = 1});
      check_honesty(problem, finding, optimum);
      CHECK_FALSE(finding.stopped);

      const Finding shared = search(problem, {.width = width});
      CHECK(shared.strategy == finding.strategy);
      CHECK(shared.lower_bound == finding.lower_bound);
    }
  }
}

TEST_CASE("the last code of the largest game is a secret like any other", "[effort]") {
  const Rules rules{.pegs = 8, .colors = 4};
  const Problem problem{.rules = rules, .history = {{Code(0x44444443), {7, 0}}}};

  const Solution solution = shipped_engine().solve_exact(problem);
  check_tree(problem, solution);
  CHECK(search(problem, {.memory = least_memory(rules), .without = PruningRule::multisets})
            .strategy == solution.strategy);
}

TEST_CASE("a depth that counting rules out needs no search", "[effort]") {
  const Finding finding = search({.max_depth = 3}, {.width = 1});
  CHECK((finding.proved && !finding.strategy && finding.counters.nodes == 0));
}

TEST_CASE("a wider search does better, and still proves nothing", "[effort]") {
  const Finding greedy = search({}, {.width = 1});
  const Finding wide = search({}, {.width = 100});

  CHECK(greedy.value > 5625);
  CHECK(wide.value == 5625);
  CHECK_FALSE(wide.proved);
}

TEST_CASE("a search that is stopped at any point has a strategy and a true bound", "[effort]") {
  int stops = 0;
  for (const Problem& problem : assorted_problems()) {
    INFO(describe(problem));
    const Solution optimum = thorough_engine().solve_exact(problem);

    for (const int questions : {0, 2, 12}) {
      int asked = 0;
      const Finding finding =
          search(problem, {}, {.threads = 8, .should_stop = [&] { return ++asked > questions; }});
      check_honesty(problem, finding, optimum);
      CHECK(finding.stopped == !finding.proved);
      stops += finding.stopped ? 1 : 0;
    }
  }
  CHECK(stops > 50);
}

TEST_CASE("a stop keeps the best opening that the proof has solved", "[effort]") {
  std::optional<int> best;
  const Finding finding = search({.rules = {4, 7}}, {},
                                 {
                                     .should_stop = [&] { return best.has_value(); },
                                     .on_progress = [&](const Progress& now) { best = now.best; },
                                 });

  CHECK(finding.stopped);
  CHECK(finding.value == best);
  CHECK(finding.value < search({.rules = {4, 7}}, {.width = 1}).value);
}

TEST_CASE("the progress of a long proof only ever improves", "[effort]") {
  Progress last;
  bool has_fallen_back = false;
  const auto follow = [&](const Progress& now) {
    has_fallen_back = has_fallen_back || now.lower_bound < last.lower_bound ||
                      now.share < last.share || (last.best && now.best > last.best);
    last = now;
  };

  CHECK(search({.rules = {4, 9}}, {}, {.on_progress = follow}).value == 34666);
  CHECK_FALSE(has_fallen_back);
  CHECK(last.best == 34666);
  CHECK(last.lower_bound > search({.rules = {4, 9}}, {}, {.deadline = Clock::now()}).lower_bound);
  CHECK((0.5 < last.share && last.share <= 1));
}

TEST_CASE("what a caller throws comes out of any thread", "[effort]") {
  const auto give_up = [](const Progress& now) {
    if (now.nodes > 500) {
      throw std::runtime_error("enough");
    }
  };
  CHECK_THROWS_WITH(search({.rules = {4, 7}}, {}, {.threads = 8, .on_progress = give_up}),
                    "enough");
}

TEST_CASE("an effort that cannot be met is refused", "[effort]") {
  CHECK_THAT(refusal([] { search({}, {.width = 0}); }), mentions("at least 1"));
  CHECK_THAT(refusal([] { search({}, {.memory = least_memory({}) - 1}); }), mentions("MiB"));
  CHECK_THAT(refusal([] { search({}, {}, {.threads = -1}); }), mentions("threads"));
}

}  // namespace
}  // namespace perflab::mastermind::testing
