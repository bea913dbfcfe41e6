// Which queues can make a perfect clear: by a beam search for some, and by a walk through the moves
// of the field's solutions, or through all moves, for the rest.
#include <cassert>

#include "common/error.hpp"
#include "tetris/engine.hpp"
#include "tetris/search/assembler.hpp"
#include "tetris/search/board_game.hpp"
#include "tetris/search/queue_walk.hpp"
#include "tetris/search/quick_wins.hpp"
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

// From this many pieces on, tiling a field takes far longer than a beam does.
constexpr int pieces_of_an_open_field = 8;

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

// Decides the asked queues of a word, for one thread. It may throw GivenUp.
using Judge = std::function<std::uint64_t(std::uint64_t word, std::uint64_t asked)>;

// Adds the words of successes that are still missing, by a judge for each thread.
void judge_queues(const std::function<Judge()>& new_judge, Percent& percent, TaskRunner& runner) {
  std::vector<std::uint64_t>& words = percent.successes.words;
  const std::uint64_t word_count = QueueSet::words_for(percent.total);
  const std::uint64_t task_size = (word_count / wanted_tasks) + 1;
  words.resize(words.size() / task_size * task_size);

  std::vector<Judge> judges(runner.workers());
  const auto task = [&](std::uint64_t index, std::size_t worker) -> TaskRunner::Commit {
    if (!judges[worker]) {
      judges[worker] = new_judge();
    }

    std::vector<std::uint64_t> own;
    for (std::uint64_t word = index * task_size; word < word_count && own.size() < task_size;
         ++word) {
      const std::uint64_t left = percent.total - (word * QueueSet::word_size);
      own.push_back(judges[worker](word, left < QueueSet::word_size ? (1ULL << left) - 1 : ~0ULL));
    }
    return [&, found = std::move(own)] {
      assert(words.size() % task_size == 0);
      words.insert(words.end(), found.begin(), found.end());
      runner.save_if_due([&](const auto& path) { save(path, percent); });
    };
  };
  runner.run({.what = "the queues"}, words.size() / task_size,
             (word_count + task_size - 1) / task_size, task);
}

template <class Word>
class PercentSearch {
 public:
  PercentSearch(const Engine& engine, Percent& percent, TaskRunner& runner)
      : engine_(engine), percent_(percent), puzzle_(*percent.puzzle), runner_(runner) {}

  void run() {
    // 1. On an open field, most often every queue wins, and beams show that soonest.
    if (engine_.beam_first && (puzzle_.pieces >= pieces_of_an_open_field || percent_.total == 1) &&
        beams_win_all()) {
      return;
    }

    // 2. If the solutions are few, their moves are all that matter.
    if (const auto few =
            engine_.tiling_first ? solutions_if_few(percent_, runner_) : std::nullopt) {
      const MoveGraph moves = moves_of(*few, puzzle_, runner_);
      judge_queues([&] { return by_walk(moves, moves.memo_bits()); }, percent_, runner_);
      return;
    }

    // 3. Try every move, for the queues that beams leave. Without hold, a solution serves too few
    // queues to repay a beam.
    const BoardGame<Word> game{puzzle_.mover, static_cast<Word>(puzzle_.start.board),
                               engine_.wall_pruning};
    const auto new_judge = [&]() -> Judge {
      const Judge walk = by_walk(game, memo_bits_for(puzzle_.pieces));
      return engine_.beam_first && puzzle_.problem.play.hold ? by_beams(walk) : walk;
    };
    judge_queues(new_judge, percent_, runner_);
  }

  std::uint64_t boards_played() const { return boards_; }

 private:
  // The first queue that no beam wins ends the attempt.
  bool beams_win_all() {
    std::atomic<bool> has_failed = false;
    const Judge give_up = [&](std::uint64_t, std::uint64_t) -> std::uint64_t {
      has_failed = true;
      throw GivenUp();
    };
    judge_queues([&] { return by_beams(give_up); }, percent_, runner_);
    return !has_failed;
  }

  template <class Game>
  Judge by_walk(const Game& game, int memo_bits) {
    const auto walk =
        std::make_shared<QueueWalk<Game>>(game, puzzle_.queues, puzzle_.problem.play.hold,
                                          engine_.board_memo ? memo_bits : 0, runner_);

    return [this, walk](std::uint64_t word, std::uint64_t asked) {
      const std::uint64_t before = walk->states_played();
      std::uint64_t won = 0;
      while (asked != 0) {
        const std::uint64_t some = engine_.shared_queues ? asked : asked & -asked;
        won |= walk->winners(word, some);
        asked ^= some;
      }
      boards_ += walk->states_played() - before;
      return won;
    };
  }

  Judge by_beams(const Judge& for_the_rest) {
    const auto quick =
        std::make_shared<QuickWins<Word>>(puzzle_, known_, engine_.shared_solutions, runner_);

    return [this, quick, for_the_rest](std::uint64_t word, std::uint64_t asked) {
      const std::uint64_t before = quick->boards_played();
      const std::uint64_t won = quick->winners(word, asked);
      boards_ += quick->boards_played() - before;
      return won == asked ? won : won | for_the_rest(word, asked ^ won);
    };
  }

  const Engine& engine_;
  Percent& percent_;
  const Puzzle& puzzle_;
  TaskRunner& runner_;
  KnownWins known_{puzzle_};
  std::atomic<std::uint64_t> boards_ = 0;
};

template <class Word>
void search(const Engine& engine, Percent& percent, TaskRunner& runner) {
  PercentSearch<Word> search(engine, percent, runner);
  search.run();
  percent.counters.boards = search.boards_played();
}

}  // namespace

Percent Engine::percent(const Problem& problem, const RunControl& control) const {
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
      (is_narrow(percent.puzzle->start.board) ? search<Narrow> : search<Wide>)(*this, percent,
                                                                               runner);
    }
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): `examined` tells of it
  }

  percent.examined = std::min(percent.total, percent.successes.words.size() * QueueSet::word_size);
  runner.save([&](const auto& path) { save(path, percent); });
  return percent;
}

}  // namespace perflab::tetris
