#include "snake/search/decision.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "common/error.hpp"
#include "common/text.hpp"
#include "snake/search/task.hpp"

namespace perflab::snake {

std::string_view name_of(Searcher searcher) {
  constexpr std::array<std::string_view, 3> names{"auto", "alpha-beta", "mcts"};
  return names.at(static_cast<std::size_t>(searcher));
}

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"open", "win", "draw", "loss"};
  return names.at(static_cast<std::size_t>(verdict));
}

Searcher parse_searcher(std::string_view text) {
  std::string word = squeeze(text);
  std::ranges::replace(word, '_', '-');

  for (const Searcher searcher : {Searcher::automatic, Searcher::alpha_beta, Searcher::mcts}) {
    if (word == squeeze(name_of(searcher))) {
      return searcher;
    }
  }
  throw InputError(
      fmt::format("there is no searcher {}; choose auto, alpha-beta or mcts", quote(text)));
}

// The higher scores in the matches of experiments/snake/table.toml.
Searcher default_searcher(int snakes) {
  return snakes <= 6 ? Searcher::alpha_beta : Searcher::mcts;
}

void check_depth(int depth) {
  if (depth < 1 || depth > max_depth) {
    throw InputError(fmt::format("the depth is {}, and must be from 1 to {}", depth, max_depth));
  }
}

void Effort::check(const RunControl& control) const {
  if (!limits.any() && !control.deadline) {
    throw InputError("a search needs a depth, a time or a number of nodes");
  }
  if (limits.nodes == 0U) {
    throw InputError("a search needs at least one node");
  }
  if (limits.depth && searcher == Searcher::mcts) {
    throw InputError("MCTS has no fixed depth; limit its time or its nodes");
  }
  check_depth(limits.depth.value_or(1));
}

void NodeBudget::report(const Decision& best) {
  const auto written = fmt::format_to_n(report_text_.data(), report_text_.size(),
                                        "{} is best at depth {}", name_of(best.move), best.depth);
  assert(written.size <= report_text_.size());
  monitor_.report({.what = {report_text_.data(), written.size}, .nodes = nodes_});
}

int Decision::turns_to_verdict() const {
  const std::array turns{0, win_score - score, score - draw_score, score - loss_score};
  return turns.at(static_cast<std::size_t>(verdict()));
}

Verdict Decision::verdict() const {
  if (score >= win_score - max_depth) {
    return Verdict::win;
  }
  if (score <= loss_score + max_depth) {
    return Verdict::loss;
  }
  return score <= draw_score + max_depth ? Verdict::draw : Verdict::open;
}

}  // namespace perflab::snake
