#include "mastermind/exact/driver/checkpoint.hpp"

#include <fstream>
#include <sstream>

#include "common/files.hpp"
#include "common/tests/catch.hpp"
#include "common/tests/folder.hpp"
#include "mastermind/tests/reference.hpp"
#include "mastermind/tests/thorough_engine.hpp"

namespace perflab::mastermind::testing {
namespace {

namespace fs = std::filesystem;
using perflab::testing::Folder;
using perflab::testing::mentions;
using perflab::testing::refusal;

constexpr Rules tiny{.pegs = 2, .colors = 4};

std::string bytes_of(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

Finding search_with_file(const Problem& problem, const fs::path& path, const Effort& effort = {},
                         RunControl control = {}) {
  control.checkpoint = path;
  return thorough_engine().search(problem, effort, control);
}

// The refusal of a file with this content, which must still have it afterwards.
std::string refusal_of(const std::string& content, const fs::path& path, const Problem& problem,
                       const Effort& effort = {}) {
  std::ofstream(path, std::ios::binary) << content;
  std::string message = refusal([&] { search_with_file(problem, path, effort); });
  REQUIRE(bytes_of(path) == content);
  return message;
}

TEST_CASE("a search that is stopped again and again ends with the same tree", "[effort]") {
  const Folder folder;
  for (const Problem& problem : {Problem{.rules = {4, 7}}, Problem{.max_depth = 5},
                                 Problem{.rules = {4, 7}, .objective = Objective::depth}}) {
    fs::remove(folder.path / "state");

    Finding finding;
    int runs = 0;
    for (; !finding.proved; ++runs) {
      int asked = 0;
      const auto soon = [&] { return ++asked > 12 + (4 * runs); };
      finding = search_with_file(problem, folder.path / "state", {}, {.should_stop = soon});
      REQUIRE(finding.resumed == (runs > 0));
    }

    CHECK(runs > 1);
    CHECK(finding.strategy == thorough_engine().solve_exact(problem).strategy);
    CHECK(folder.file_count() == 1);
  }
}

TEST_CASE("a checkpoint keeps the best strategy and the bound", "[effort]") {
  const Folder folder;
  const Finding narrow = search_with_file({}, folder.path / "state", {.width = 6});
  const Finding stopped =
      search_with_file({}, folder.path / "state", {}, {.deadline = Clock::now()});

  CHECK(stopped.strategy == narrow.strategy);
  CHECK(stopped.lower_bound == narrow.lower_bound);
  CHECK(stopped.counters.nodes == 0);
}

TEST_CASE("a checkpoint keeps the proof that no strategy fits", "[effort]") {
  const Folder folder;
  search_with_file({.max_depth = 4}, folder.path / "state");
  const Finding narrow = search_with_file({.max_depth = 4}, folder.path / "state", {.width = 2});
  CHECK((narrow.proved && !narrow.strategy));
}

TEST_CASE("the sample of version 1 opens whole", "[effort]") {
  const Folder folder;
  fs::copy(fs::path(PERFLAB_SAMPLES) / "5x4-v1.checkpoint", folder.path / "state");
  const Problem problem{.rules = {4, 5}};

  const Finding stored =
      search_with_file(problem, folder.path / "state", {}, {.deadline = Clock::now()});
  CHECK((stored.resumed && stored.proved));
  check_tree(problem, {.strategy = stored.strategy, .optimum = 2463, .counters = {}});

  // Its keys still name the same sets.
  const Counters afresh = thorough_engine().solve_exact(problem).counters;
  const Finding resumed = search_with_file(problem, folder.path / "state", {}, {.threads = 1});
  CHECK(2 * resumed.counters.guesses < afresh.guesses);
}

TEST_CASE("a smaller memo loads the largest sets, and the file keeps them all", "[effort]") {
  const Folder folder;
  const Problem problem;
  const Effort effort;
  Run saved(problem, effort, 1);
  Run resumed(problem, effort, 1);

  constexpr std::size_t slots = std::size_t{1} << 16;
  resumed.memo = Memo(code_count(problem.rules), slots);

  // They fill three fifths of twice as many slots. Every tenth is large.
  constexpr std::size_t sets = slots / 5 * 6;
  Random random(61);
  for (std::size_t set = 0; set < sets; ++set) {
    const std::uint16_t secrets = set % 10 == 0 ? 2000 : 3;
    saved.memo.store({.key = SetKey::drawn_from(random), .cost = 5, .secrets = secrets});
  }
  Checkpoint(saved).save(folder.path / "state", {});

  Checkpoint checkpoint(resumed);
  checkpoint.load(folder.path / "state");

  std::size_t kept = 0;
  std::size_t large_kept = 0;
  resumed.memo.for_each([&](const MemoEntry& entry) {
    ++kept;
    large_kept += entry.secrets > 3 ? 1 : 0;
  });
  CHECK(100 * kept > 99 * resumed.memo.capacity());
  CHECK(large_kept == (sets + 9) / 10);

  // New sets push loaded ones out of the memo.
  const std::uintmax_t size = fs::file_size(folder.path / "state");
  for (int save = 0; save < 2; ++save) {
    resumed.memo.store({.key = SetKey::drawn_from(random), .cost = 5, .secrets = 3000});
    checkpoint.save(folder.path / "state", {});
  }
  CHECK(fs::file_size(folder.path / "state") == size + (sizeof(std::uint64_t) * 3 * 2));

  Run whole(problem, effort, 1);
  Checkpoint(whole).load(folder.path / "state");
  std::size_t lost = 0;
  saved.memo.for_each([&](const MemoEntry& entry) { lost += whole.memo.find(entry.key) ? 0 : 1; });
  CHECK(lost == 0);
}

TEST_CASE("any damage is refused, and the file is left as it is", "[effort]") {
  const Folder folder;
  const fs::path path = folder.path / "state";
  search_with_file({.rules = tiny}, path);
  const std::string whole = bytes_of(path);

  for (std::size_t place = 0; place < whole.size(); ++place) {
    std::string flipped = whole;
    flipped[place] = static_cast<char>(flipped[place] ^ (1 << (place % 8)));
    CHECK_THAT(refusal_of(flipped, path, {.rules = tiny}), mentions("state"));
    CHECK_THAT(refusal_of(whole.substr(0, place), path, {.rules = tiny}), mentions("damaged"));
  }
  CHECK_THAT(refusal_of(whole + std::string(24, 0), path, {.rules = tiny}), mentions("damaged"));
  CHECK_THAT(refusal_of("mastermind-checkpoint 2\n", path, {.rules = tiny}), mentions("version 2"));
}

TEST_CASE("another search's checkpoint is refused, and left as it is", "[effort]") {
  const Folder folder;
  const fs::path path = folder.path / "state";
  search_with_file({.rules = tiny}, path);
  const std::string whole = bytes_of(path);

  for (const Problem& other : {
           Problem{.rules = {2, 5}},
           Problem{.rules = {3, 4}},
           Problem{.rules = {2, 4, false}},
           Problem{.rules = {2, 4, true, true}},
           Problem{.rules = tiny, .objective = Objective::depth},
           Problem{.rules = tiny, .max_depth = 4},
           Problem{.rules = tiny, .first = Code(0x11)},
           Problem{.rules = tiny, .history = {{Code(0x12), {0, 1}}}},
           Problem{.rules = tiny, .first_can_win = true},
       }) {
    CHECK_THAT(refusal_of(whole, path, other), mentions("another search, '4^2, smallest total'"));
  }
  for (const Effort& other : {Effort{.key_seed = 1}, Effort{.without = PruningRule::shortlist}}) {
    CHECK_THAT(refusal_of(whole, path, {.rules = tiny}, other), mentions("another search"));
  }
}

}  // namespace
}  // namespace perflab::mastermind::testing
