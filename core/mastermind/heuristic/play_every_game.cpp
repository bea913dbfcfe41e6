// Grows a heuristic's whole tree, with a task for each part of a large set.
#include <bit>
#include <deque>
#include <mutex>

#include "mastermind/heuristic/chooser.hpp"
#include "mastermind/partition.hpp"

namespace perflab::mastermind {
namespace {

// Below this many secrets, a set's games are one task.
constexpr std::size_t fewest_secrets_to_share = 400;

// Lends choosers to tasks, which are too many and too short to make their own.
class ChooserPool {
 public:
  explicit ChooserPool(const HeuristicPlayer& player) : player_(player) {}

  std::unique_ptr<Chooser> borrow() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) {
      return player_.new_chooser();
    }

    std::unique_ptr<Chooser> chooser = std::move(idle_.back());
    idle_.pop_back();
    return chooser;
  }

  void give_back(std::unique_ptr<Chooser>& chooser) {
    if (chooser) {
      const std::scoped_lock lock(mutex_);
      idle_.push_back(std::move(chooser));
    }
  }

  // Of the choosers that have been given back.
  HeuristicCounters counters() const {
    HeuristicCounters work;
    for (const auto& chooser : idle_) {
      work += chooser->counters();
    }
    return work;
  }

 private:
  const HeuristicPlayer& player_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Chooser>> idle_;
};

// Gathers the games of all tasks.
class Scoreboard {
 public:
  Scoreboard(Monitor& monitor, std::size_t secrets)
      : monitor_(monitor), secrets_(static_cast<double>(secrets)) {}

  void add(const Summary& games) {
    const std::scoped_lock lock(mutex_);
    for (int length = 1; length <= games.max_depth(); ++length) {
      summary_.add_games(length, games.games_by_length[length - 1]);
    }
    report_locked();
  }

  // Lets the caller abandon a long choice, although no game has ended.
  void report() {
    const std::scoped_lock lock(mutex_);
    report_locked();
  }

  const Summary& summary() const { return summary_; }

 private:
  void report_locked() const {
    monitor_.report(
        {.what = "the games", .share = static_cast<double>(summary_.secrets()) / secrets_});
    monitor_.check();
  }

  Monitor& monitor_;
  double secrets_;
  std::mutex mutex_;
  Summary summary_;
};

// What the tasks of one problem share.
struct SharedState {
  const Threads& threads;
  int pegs;
  ChooserPool choosers;
  Scoreboard scoreboard;
};

// A set of secrets, and how the game has reached it.
struct Stage {
  std::span<const Code> secrets;
  const Symmetry& symmetry;
  std::size_t guesses_made = 0;
};

// One task. It grows a part of the tree, and hands the parts of a large set to new tasks.
class SubtreeTask {
 public:
  explicit SubtreeTask(SharedState& shared) : shared_(shared) {}

  void run(const Stage& stage, std::optional<Code> guess, StrategyNode& node) {
    grow(stage, guess, node);
    shared_.choosers.give_back(chooser_);
    shared_.scoreboard.add(games_);
  }

 private:
  void grow(const Stage& stage, std::optional<Code> guess, StrategyNode& node) {
    if (stage.secrets.size() == 1 && !guess) {
      node.guess = stage.secrets.front();
      games_.add_games(stage.guesses_made + 1);
      return;
    }

    node.guess = guess ? *guess : choose(stage);
    const Partition& partition = branch_out(stage, node);
    const Symmetry symmetry = stage.symmetry.after(node.guess);
    const auto after = [&](const StrategyNode& branch) {
      return Stage{partition.part(branch.reached_by), symmetry, stage.guesses_made + 1};
    };

    if (stage.secrets.size() < fewest_secrets_to_share) {
      for (StrategyNode& branch : node.next) {
        grow(after(branch), std::nullopt, branch);
      }
      return;
    }

    shared_.choosers.give_back(chooser_);
    shared_.threads.for_each(node.next.size(), [&](std::size_t index) {
      StrategyNode& branch = node.next[index];
      SubtreeTask(shared_).run(after(branch), std::nullopt, branch);
    });
  }

  Code choose(const Stage& stage) {
    if (!chooser_) {
      chooser_ = shared_.choosers.borrow();
    }
    return chooser_->choose(stage.secrets, stage.symmetry, heartbeat_);
  }

  // Gives the node a branch for each reply but the win, and counts the game that it wins.
  const Partition& branch_out(const Stage& stage, StrategyNode& node) {
    if (partitions_.size() <= stage.guesses_made) {
      partitions_.resize(stage.guesses_made + 1);
    }
    Partition& partition = partitions_[stage.guesses_made];
    partition.split(stage.secrets, node.guess);

    const std::uint64_t win = std::uint64_t{1} << winning_score(shared_.pegs);
    if ((partition.scores() & win) != 0) {
      games_.add_games(stage.guesses_made + 1);
    }

    std::uint64_t rest = partition.scores() & ~win;
    node.next.resize(std::popcount(rest));
    for (StrategyNode& branch : node.next) {
      branch.reached_by = static_cast<Score>(std::countr_zero(rest));
      rest &= rest - 1;
    }
    return partition;
  }

  SharedState& shared_;
  Chooser::OnProgress heartbeat_ = [this](double /*share*/) { shared_.scoreboard.report(); };
  std::unique_ptr<Chooser> chooser_;
  std::deque<Partition> partitions_;  // A deque, so that a new level moves no earlier one.
  Summary games_;
};

}  // namespace

HeuristicSolution play_every_game(const HeuristicProblem& problem, const HeuristicPlayer& player) {
  const Symmetry symmetry = symmetry_at_start(problem, player);
  SharedState shared{.threads = player.threads,
                     .pegs = problem.rules.pegs,
                     .choosers = ChooserPool(player),
                     .scoreboard = Scoreboard(player.monitor, player.secrets.size())};

  Strategy strategy{.rules = problem.rules, .root = {}};
  player.threads.run(
      [&] { SubtreeTask(shared).run({player.secrets, symmetry}, problem.first, strategy.root); });
  return {.strategy = std::move(strategy),
          .summary = shared.scoreboard.summary(),
          .counters = shared.choosers.counters()};
}

}  // namespace perflab::mastermind
