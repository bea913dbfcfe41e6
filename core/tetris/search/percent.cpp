// Which queues can make a perfect clear. They are walked either through the moves of the field's
// solutions, if those are few, or through all moves.
#include <cassert>

#include "common/error.hpp"
#include "tetris/engine.hpp"
#include "tetris/search/assembler.hpp"
#include "tetris/search/board_game.hpp"
#include "tetris/search/queue_walk.hpp"
#include "tetris/search/tilings.hpp"
#include "tetris/store/problem_words.hpp"

namespace perflab::tetris {
namespace {

constexpr WordFormat checkpoint_format{"tetris-percent", 1};

// With many solutions, most queues find a win at once, and listing them all would be a waste. The
// search for them gets a budget that grows with the queues, counted in tilings.
constexpr std::uint64_t least_budget = 10'000;
constexpr std::uint64_t budget_for_a_queue = 10;
constexpr std::uint64_t largest_budget = 3'000'000;
constexpr std::uint64_t price_of_a_solution = 30;
constexpr std::uint64_t most_tiling_steps = 1 << 23;

constexpr std::uint64_t wanted_tasks = 4096;

void save(const std::filesystem::path& path, const Percent& percent) {
  const Problem& problem = percent.puzzle->problem;
  write_word_file(path, checkpoint_format, describe(problem), [&](WordWriter& writer) {
    put_problem(writer, problem);
    put_words(writer, percent.successes.words);
  });
}

QueueSet load(const std::filesystem::path& path, const Percent& percent) {
  WordReader reader(path, checkpoint_format);
  check_same_problem(path, get_problem(reader), percent.puzzle->problem);

  QueueSet successes{get_words(reader)};
  if (successes.words.size() > QueueSet::words_for(percent.total) || !reader.is_at_end()) {
    reader.refuse_as_damaged();
  }
  return successes;
}

struct OverBudget : std::exception {};

std::optional<SolutionList> solutions_if_few(Percent& percent, TaskRunner& runner) {
  const Puzzle& puzzle = *percent.puzzle;
  const std::uint64_t budget =
      std::min(largest_budget, least_budget + (budget_for_a_queue * percent.total));
  const std::optional<Tilings> tilings =
      Tilings::of(puzzle, runner, std::min(10 * budget, most_tiling_steps));
  if (!tilings) {
    return std::nullopt;
  }

  Assembler assembler(puzzle.mover, puzzle.start);
  SolutionList solutions(puzzle.height);
  const auto examine = [&](std::span<const Placement> tiling, PieceSet possible) {
    if (++percent.counters.tilings + (price_of_a_solution * solutions.size()) > budget) {
      throw OverBudget();
    }
    if (!assembler.order(tiling, puzzle.orders).empty()) {
      solutions.add({{tiling.begin(), tiling.end()}, possible});
    }
  };

  try {
    tilings->for_each(0, runner, examine);
  } catch (const OverBudget&) {
    return std::nullopt;
  }
  return solutions;
}

// Where two solutions pass the same board, either can finish it, so the board is one state.
MoveGraph moves_of(const SolutionList& solutions, const Puzzle& puzzle, TaskRunner& runner) {
  FlatMap<Wide, std::uint32_t> states;
  const auto state_of = [&states](Wide board) { return *states.add(board, states.size()).first; };
  state_of(0);

  Assembler assembler(puzzle.mover, puzzle.start);
  FlatMap<std::uint64_t> known;
  std::vector<Move> moves;
  for (const Solution& solution : solutions) {
    runner.check();
    const Stages& stages = assembler.stages(solution.placements);
    for (Move move : stages.moves) {
      move.from = state_of(stages.boards[move.from]);
      move.to = state_of(stages.boards[move.to]);
      const std::uint64_t key =
          (std::uint64_t{move.from} << 35) | (std::uint64_t{move.to} << 3) | index_of(move.piece);
      if (known.add(key).second) {
        moves.push_back(move);
      }
    }
  }
  return {std::move(moves), state_of(puzzle.start.board)};
}

template <class Game>
std::uint64_t winners(QueueWalk<Game>& walk, std::uint64_t word, bool shared_queues) {
  if (shared_queues) {
    return walk.winners(word);
  }

  std::uint64_t won = 0;
  for (std::uint64_t queue = 1; queue != 0; queue <<= 1) {
    won |= walk.winners(word, queue);
  }
  return won;
}

// Adds the words of successes that are still missing.
template <class Game>
void walk_queues(const Engine& engine, const Game& game, int memo_bits, Percent& percent,
                 TaskRunner& runner) {
  const Puzzle& puzzle = *percent.puzzle;
  std::vector<std::uint64_t>& words = percent.successes.words;

  const std::uint64_t word_count = QueueSet::words_for(percent.total);
  const std::uint64_t task_size = (word_count / wanted_tasks) + 1;
  words.resize(words.size() / task_size * task_size);

  std::vector<std::unique_ptr<QueueWalk<Game>>> walks(runner.workers());
  const auto task = [&](std::uint64_t index, std::size_t worker) -> TaskRunner::Commit {
    if (!walks[worker]) {
      walks[worker] = std::make_unique<QueueWalk<Game>>(
          game, puzzle.queues, puzzle.problem.play.hold, engine.board_memo ? memo_bits : 0, runner);
    }

    std::vector<std::uint64_t> own(std::min(task_size, word_count - (index * task_size)));
    for (std::size_t offset = 0; offset < own.size(); ++offset) {
      own[offset] = winners(*walks[worker], (index * task_size) + offset, engine.shared_queues);
    }
    return [&, found = std::move(own)] {
      assert(words.size() % task_size == 0);
      words.insert(words.end(), found.begin(), found.end());
      runner.save_if_due([&](const auto& path) { save(path, percent); });
    };
  };
  runner.run({.what = "the queues"}, words.size() / task_size,
             (word_count + task_size - 1) / task_size, task);

  for (const auto& walk : walks) {
    percent.counters.boards += walk ? walk->states_played() : 0;
  }
}

void search(const Engine& engine, const BoardTable* table, Percent& percent, TaskRunner& runner) {
  const Puzzle& puzzle = *percent.puzzle;
  if (const auto few = engine.tiling_first ? solutions_if_few(percent, runner) : std::nullopt) {
    const MoveGraph moves = moves_of(*few, puzzle, runner);
    walk_queues(engine, moves, moves.memo_bits(), percent, runner);
    return;
  }

  const Wide board = puzzle.start.board;
  const bool table_serves = engine.board_table && table != nullptr &&
                            table->movement() == puzzle.problem.play.movement &&
                            table->contains(board);

  const int memo_bits = memo_bits_for(puzzle.pieces);
  if (is_narrow(board)) {
    const BoardGame<Narrow> game{puzzle.mover, low_word(board), engine.wall_pruning,
                                 table_serves ? table : nullptr};
    walk_queues(engine, game, memo_bits, percent, runner);
  } else {
    const BoardGame<Wide> game{puzzle.mover, board, engine.wall_pruning, nullptr};
    walk_queues(engine, game, memo_bits, percent, runner);
  }
}

}  // namespace

Percent Engine::percent(const Problem& problem, const RunControl& control,
                        const BoardTable* table) const {
  if (problem.aim != Aim::perfect_clear) {
    throw InputError("percent is for perfect clears; take the cover of a setup's solutions");
  }

  Percent percent{.puzzle = std::make_shared<const Puzzle>(problem, move_search)};
  percent.total = percent.puzzle->queues.count();

  TaskRunner runner(control);
  if (const std::optional<std::filesystem::path> path = runner.earlier_checkpoint()) {
    percent.successes = load(*path, percent);
  }

  try {
    if (percent.successes.words.size() < QueueSet::words_for(percent.total)) {
      search(*this, table, percent, runner);
    }
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): `examined` tells of it
  }

  percent.examined = std::min(percent.total, percent.successes.words.size() * QueueSet::word_size);
  runner.save([&](const auto& path) { save(path, percent); });
  return percent;
}

}  // namespace perflab::tetris
