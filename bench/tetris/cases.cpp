// percent/NAME: the queues that can clear a field.
// path/NAME: the number of its solutions.
// spots/KICKS: the places at which all seven pieces can lock on seeded boards.
#include <string>
#include <vector>

#include "../common/runner.hpp"
#include "common/random.hpp"
#include "tetris/engine.hpp"

namespace perflab::tetris {

// The configuration that Meson's options choose. The build generates its definition.
Engine selected_engine();

namespace {

struct Case {
  std::string name;
  std::string field;
  int height;
  std::string pattern;
  std::uint64_t answer;

  Problem problem() const {
    return {.field = Picture::parse(field), .play = {Pattern::parse(pattern)}, .height = height};
  }
};

const char* const pco = "XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX";
const char* const six_pieces = "_______XXX/________XX/XX____XXXX/XX_____XXX";
const char* const eight_pieces = "___X______/XXX_______/XXX_X_____";
const char* const six_lines = "XXXX_____X/XXXX____XX/XXXX___XXX/XXXX___XXX/XXXX____XX/XXXXXX_XXX";

void report(benchmark::State& state, std::uint64_t answer, const Case& own, WorkCounters counters) {
  bench::report_answer(state, answer, own.answer);
  bench::report_counter(state, "boards", counters.boards);
  bench::report_counter(state, "tilings", counters.tilings);
}

void percent_case(benchmark::State& state, const Case& own) {
  const Engine engine = selected_engine();
  const Problem problem = own.problem();

  Percent percent;
  for ([[maybe_unused]] const auto iteration : state) {
    percent = engine.percent(problem, {.threads = 1});
  }
  report(state, percent.successes.size(), own, percent.counters);
}

void path_case(benchmark::State& state, const Case& own) {
  const Engine engine = selected_engine();
  const Problem problem = own.problem();

  std::uint64_t count = 0;
  WorkCounters counters;
  for ([[maybe_unused]] const auto iteration : state) {
    const SolutionSet set = engine.path(problem, {.threads = 1});
    count = set.solutions.size();
    counters = set.counters;
  }
  report(state, count, own, counters);
}

// The boards of games of four lines in which each piece locks anywhere at random.
std::vector<Narrow> seeded_boards() {
  const Mover mover({}, MoveSearch::flood);
  Random random(1);

  std::vector<Narrow> boards{rows_below<Narrow>(4)};
  for (int failures = 0; boards.size() < 10'000; ++failures) {
    const Piece piece = all_pieces.at(random.below(piece_count));
    const auto orientation = static_cast<int>(random.below(orientation_count));
    const auto position = static_cast<int>(random.below(bit_at(0, 4)));
    const Shape& shape = shape_of(piece, orientation);

    if (((mover.spots(boards.back(), piece).at(orientation) >> position) & 1) != 0) {
      boards.push_back(
          after_locking(boards.back(), shape.mask << position, position / width, shape.rows));
      failures = 0;
    } else if (failures == 100) {
      boards.push_back(boards.front());
      failures = 0;
    }
  }
  return boards;
}

void spots_case(benchmark::State& state, const Movement* movement, std::uint64_t answer) {
  const Mover mover(*movement, selected_engine().move_search);
  const std::vector<Narrow> boards = seeded_boards();

  // The sum of the words tells wrong spots apart as well as a count would, and costs less.
  std::uint64_t sum = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    sum = 0;
    for (const Narrow board : boards) {
      for (const Piece piece : all_pieces) {
        const Spots<Narrow> spots = mover.spots(board, piece);
        sum += spots[0] + spots[1] + spots[2] + spots[3];
      }
    }
  }
  bench::report_answer(state, sum, answer);
}

void add(const std::string& kind, void (*run)(benchmark::State&, const Case&), const Case& own) {
  benchmark::RegisterBenchmark((kind + "/" + own.name).c_str(), run, own);
}

// The answers for fields of up to eight pieces agree with solution-finder's.
void register_cases() {
  static const Movement srs;
  static const Movement tetrio(Drop::half_turns, tetrio_kicks);
  benchmark::RegisterBenchmark("spots/srs", spots_case, &srs, 329'471'024'223'554);
  benchmark::RegisterBenchmark("spots/tetrio", spots_case, &tetrio, 329'470'971'463'947);

  const Case six{"six-pieces", six_pieces, 4, "*p7", 4374};
  const Case eight{"eight-pieces", eight_pieces, 4, "TSZ,[^TSZ]!,*p2", 486};
  add("percent", percent_case, {"pco", pco, 4, "*p4", 514});
  add("percent", percent_case, {"six-lines", six_lines, 6, "T,*p5", 2353});
  add("percent", percent_case, six);
  add("percent", percent_case, eight);
  add("percent", percent_case, {"empty-board", "", 4, "TILJ,*p7", 5040});
  add("percent", percent_case, {"one-queue", "", 4, "SZOLJITZSOT", 1});
  add("percent", percent_case, {"second-bag", "", 4, "TILJSZO,*p4", 840});

  add("path", path_case, {"pco", pco, 4, "*p4", 18});
  add("path", path_case, {"six-lines", six_lines, 6, "T,*p5", 224});
  add("path", path_case, {"six-pieces", six_pieces, 4, "*p7", 33});
  add("path", path_case, {"empty-board", "", 4, "TILJSZOTILJ", 20'111});
}

}  // namespace
}  // namespace perflab::tetris

int main(int argc, char** argv) {
  perflab::tetris::register_cases();
  return perflab::bench::run_cases(argc, argv);
}
