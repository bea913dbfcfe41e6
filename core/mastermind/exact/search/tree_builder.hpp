// Turns the search's best guesses into whole strategies.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "mastermind/exact/search/search.hpp"

namespace perflab::mastermind {

// Walks down from the start, and asks the search for the best guess at each position. The first
// question is the proof; the rest mostly read the memo.
template <Configuration Slots>
class TreeBuilder final : public Searcher {
 public:
  using Codewords = typename Slots::Codewords;
  using Member = typename Codewords::Member;

  explicit TreeBuilder(Run& run)
      : run_(run),
        game_(run.problem.rules, run.plan.has_whole_rows, run.plan.has_multisets, run.threads),
        start_symmetry_(game_.rules, Slots::symmetry),
        symmetry_(start_symmetry_),
        search_(game_, run) {
    move_to(run.problem.history, possible_secrets(game_.rules, run.problem.history));
  }

  static std::unique_ptr<Searcher> open(Run& run) { return std::make_unique<TreeBuilder>(run); }

  void move_to(const std::vector<Turn>& history, std::span<const Code> secrets) override {
    secrets_.clear();
    auto place = game_.guesses.begin();
    for (const Code secret : secrets) {
      place = std::find(place, game_.guesses.end(), secret);
      secrets_.push_back(Codewords::member(game_.codes[place - game_.guesses.begin()]));
    }

    symmetry_ = start_symmetry_;
    for (const Turn& turn : history) {
      symmetry_ = symmetry_.after(turn.guess);
    }
  }

  std::optional<Tree> build(const Task& task) override {
    const Cost limit = first_limit(task);
    const Position<Slots> position = start(task);
    return task.first ? build_from(position, *task.first) : build_best(position, limit);
  }

  Cost bound(const Task& task, Cost limit) override { return search_.bound(start(task), limit); }

  std::vector<Code> guesses(const Task& task) override { return search_.guesses(start(task)); }

  int secrets() const override { return static_cast<int>(secrets_.size()); }
  Counters counters() const override { return search_.counters(); }

 private:
  Position<Slots> start(const Task& task) {
    run_.task = task;
    run_.share_of_task = 0;
    return {secrets_, symmetry_, task.max_depth, 0, {.length = 1}};
  }

  // With `warm_start`, a proof looks only for totals that match a quick, narrow search's.
  Cost first_limit(Task task) {
    if (!Slots::warm_start || task.is_narrow() || task.objective != Objective::total) {
      return impossible;
    }

    task.width = 2;
    const Cost total = bound(task, impossible);
    return total < impossible ? total + 1 : impossible;
  }

  std::optional<Tree> build_best(Position<Slots> position, Cost limit = impossible) {
    if (position.guesses_left == 0) {
      return std::nullopt;
    }

    const Choice choice = search_.best_guess(position, limit);
    if (choice.cost >= impossible) {
      return std::nullopt;
    }

    position.progress = {};
    return build_from(position, game_.guesses[choice.guess]);
  }

  std::optional<Tree> build_from(const Position<Slots>& position, Code guess) {
    Tree tree{.root = {.guess = guess, .next = {}}, .total = position.size()};

    const Symmetry symmetry = position.symmetry.after(guess);
    const std::vector<std::vector<Member>> parts = split(position.secrets, guess);
    const std::vector<ProgressSpan> spans = share_out(position.progress, parts);

    const auto build_branch = [&](std::size_t score) {
      return build_best(
          {parts[score], symmetry, position.guesses_left - 1, position.level + 1, spans[score]});
    };

    std::vector<std::optional<Tree>> branches(winning_score(game_.rules.pegs));
    if (builds_side_by_side(position)) {
      run_.threads.for_each(branches.size(), [&](std::size_t score) {
        branches[score] = parts[score].empty() ? std::nullopt : build_branch(score);
      });
    }

    for (std::size_t score = 0; score < branches.size(); ++score) {
      if (parts[score].empty()) {
        continue;
      }

      std::optional<Tree> branch =
          branches[score] ? std::move(branches[score]) : build_branch(score);
      if (!branch) {
        return std::nullopt;
      }

      branch->root.reached_by = static_cast<Score>(score);
      tree.root.next.push_back(std::move(branch->root));
      tree.total += branch->total;
    }
    return tree;
  }

  // After a proof, the branches are all known to exist, and each is little work.
  bool builds_side_by_side(const Position<Slots>& position) const {
    return position.level == 0 && !run_.task.first && !run_.task.is_narrow();
  }

  std::vector<std::vector<Member>> split(SecretSet<Slots> secrets, Code guess) const {
    const GuessScorer scorer(guess);
    std::vector<std::vector<Member>> parts(winning_score(game_.rules.pegs) + 1);
    for (const Member& secret : secrets) {
      parts[scorer.score(Codewords::codeword(secret, game_.codes).code)].push_back(secret);
    }
    return parts;
  }

  static std::vector<ProgressSpan> share_out(ProgressSpan whole,
                                             const std::vector<std::vector<Member>>& parts) {
    double all = 0;
    for (const std::vector<Member>& part : parts) {
      all += likely_work(part.size());
    }

    std::vector<ProgressSpan> spans;
    spans.reserve(parts.size());
    double before = 0;
    for (const std::vector<Member>& part : parts) {
      spans.push_back(whole.piece(before / all, likely_work(part.size()) / all));
      before += likely_work(part.size());
    }
    return spans;
  }

  Run& run_;
  Game<Slots> game_;
  std::vector<Member> secrets_;
  Symmetry start_symmetry_;
  Symmetry symmetry_;
  Search<Slots> search_;
};

}  // namespace perflab::mastermind
