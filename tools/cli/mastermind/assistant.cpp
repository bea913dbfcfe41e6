#include "cli/mastermind/assistant.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/mastermind/output.hpp"
#include "cli/mastermind/strategy_file.hpp"
#include "common/error.hpp"
#include "common/files.hpp"

namespace perflab::cli {

using mastermind::Heuristic;

std::string_view Suggestion::method() const {
  if (heuristic) {
    return name_of(*heuristic);
  }
  return is_saved ? "saved" : "optimal";
}

Assistant::Assistant(const AdviceArguments& arguments, const mastermind::Rules& defaults)
    : arguments_(arguments), game_(open_game(defaults)) {
  validate_for_heuristics(game_.rules);
  if (arguments.strategy == "optimal") {
    validate(mastermind::Problem{.rules = game_.rules});
  }
}

Suggestion Assistant::suggest(const std::vector<mastermind::Turn>& history,
                              std::span<const mastermind::Code> secrets) const {
  if (saved_) {
    return {.advice = follow(*saved_, game_.alphabet, history, secrets),
            .heuristic = std::nullopt,
            .is_saved = true};
  }
  return work_out(history, secrets);
}

bool Assistant::has_left_saved(const std::vector<mastermind::Turn>& history) const {
  const mastermind::StrategyNode* node = saved_ ? &saved_->root : nullptr;
  for (auto turn = history.begin(); turn != history.end() && node != nullptr; ++turn) {
    if (turn->guess != node->guess) {
      return true;
    }
    node = node->after(turn->reply);
  }
  return false;
}

Suggestion Assistant::work_out(const std::vector<mastermind::Turn>& history,
                               std::span<const mastermind::Code> secrets) const {
  ProgressLine line;
  const mastermind::Question question{.rules = game_.rules,
                                      .history = history,
                                      .heuristic = arguments_.strategy
                                                       ? heuristic_named(*arguments_.strategy)
                                                       : Heuristic::entropy};

  const auto show = [&](const Progress& now) {
    question.heuristic ? line.show_share(now.share, now.what) : show_search(line, now);
  };

  if (!arguments_.strategy) {
    if (const auto optimal = advise_if_quick(question, secrets)) {
      return {.advice = *optimal, .heuristic = std::nullopt};
    }
  }
  const RunControl control{.threads = arguments_.rules.threads, .on_progress = show};
  return {.advice = advise(question, secrets, control), .heuristic = question.heuristic};
}

NamedRules Assistant::open_game(const mastermind::Rules& defaults) {
  if (!arguments_.follow) {
    return resolve(arguments_.rules, defaults);
  }

  StrategyFile file = load_strategy(*arguments_.follow, arguments_.rules);
  const mastermind::Verdict verdict = verify(file.stored.strategy, file.stored.alphabet);
  if (!verdict.valid()) {
    throw InputError(
        fmt::format("{} cannot be followed: {}", quote_path(*arguments_.follow), verdict.fault));
  }

  saved_ = std::move(file.stored.strategy);
  return {.rules = saved_->rules, .alphabet = file.stored.alphabet};
}

}  // namespace perflab::cli
