#include "mastermind/tests/reference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "common/tests/catch.hpp"
#include "mastermind/verify.hpp"

namespace perflab::mastermind::testing {
namespace {

using Secrets = std::vector<Code>;

constexpr int no_limit = 1000;
constexpr int no_strategy = 1'000'000;

std::map<Reply, Secrets> split(const Secrets& secrets, Code guess, int pegs) {
  std::map<Reply, Secrets> parts;
  for (const Code secret : secrets) {
    parts[reply_by_definition(secret, guess, pegs)].push_back(secret);
  }
  return parts;
}

Secrets secrets_of(const Problem& problem) {
  Secrets secrets = all_codes(problem.rules);
  for (const Turn& turn : problem.history) {
    secrets = split(secrets, turn.guess, problem.rules.pegs)[turn.reply];
  }
  return secrets;
}

// No bound, no order and no symmetry. It only keeps the values that it has worked out in full.
class UnprunedSearch {
 public:
  explicit UnprunedSearch(const Problem& problem)
      : problem_(problem), codes_(all_codes(problem.rules)) {}

  int best(const Secrets& secrets, int guesses_left) {
    if (guesses_left == 0) {
      return no_strategy;
    }

    const auto [known, is_new] = values_.try_emplace({secrets, guesses_left}, no_strategy);
    if (is_new) {
      for (const Code guess : problem_.rules.consistent ? secrets : codes_) {
        const auto parts = split(secrets, guess, problem_.rules.pegs);
        const bool tells_nothing = parts.size() == 1 && guess != secrets.front();
        if (!tells_nothing) {
          known->second = std::min(known->second, value_of(parts, guesses_left));
        }
      }
    }
    return known->second;
  }

  int value_of(const std::map<Reply, Secrets>& parts, int guesses_left) {
    int total = 0;
    int depth = 1;
    for (const auto& [reply, part] : parts) {
      const int next_left = guesses_left == no_limit ? no_limit : guesses_left - 1;
      const int rest = reply.black == problem_.rules.pegs ? 0 : best(part, next_left);
      total += static_cast<int>(part.size()) + rest;
      depth = std::max(depth, 1 + rest);
    }
    return std::min(no_strategy, problem_.objective == Objective::total ? total : depth);
  }

 private:
  const Problem& problem_;
  Secrets codes_;
  std::map<std::pair<Secrets, int>, int> values_;
};

}  // namespace

std::optional<int> unpruned_optimum(const Problem& problem) {
  UnprunedSearch search(problem);
  const Secrets secrets = secrets_of(problem);
  const int limit = problem.max_depth.value_or(no_limit);

  const int optimum =
      problem.first ? search.value_of(split(secrets, *problem.first, problem.rules.pegs), limit)
                    : search.best(secrets, limit);
  return optimum < no_strategy ? std::optional(optimum) : std::nullopt;
}

void check_against_unpruned(const Engine& engine, const Problem& problem) {
  INFO(describe(problem));
  const Solution solution = engine.solve_exact(problem);

  // Many engines are asked the same question.
  static std::map<std::string, std::optional<int>> answers;
  const auto [answer, is_new] = answers.try_emplace(describe(problem));
  if (is_new) {
    answer->second = unpruned_optimum(problem);
  }

  REQUIRE(solution.strategy.has_value() == answer->second.has_value());
  if (solution.strategy) {
    REQUIRE(solution.optimum == answer->second);
    check_tree(problem, solution);
  }
}

void check_tree(const Problem& problem, const Solution& solution) {
  REQUIRE(solution.strategy.has_value());
  const Strategy strategy = solution.strategy.value_or(Strategy{});
  const Verdict verdict = verify(strategy, Alphabet::standard(max_colors), problem.history);

  REQUIRE(verdict.fault == "");  // NOLINT(readability-container-size-empty): shows the fault
  CHECK(verdict.unreached_guesses == 0);
  CHECK(strategy.rules == problem.rules);
  CHECK(strategy.root.guess == problem.first.value_or(strategy.root.guess));
  CHECK(verdict.summary.max_depth() <= problem.max_depth.value_or(no_limit));

  const int total = static_cast<int>(verdict.summary.total());
  const int value = problem.objective == Objective::total ? total : verdict.summary.max_depth();
  CHECK(value == solution.optimum);
}

void check_scorer(RowScorer scorer, Alignment alignment, const Rules& rules, std::size_t count) {
  INFO(size_name(rules) << ", " << count << " codes");
  Random random(count);

  // One colour throughout fills a count to its limit, and meets itself for a win.
  std::vector<Code> codes(count);
  for (int peg = 0; peg < rules.pegs; ++peg) {
    codes.front() = codes.front().followed_by(rules.colors);
  }
  std::generate(codes.begin() + 1, codes.end(), [&] { return random_code(rules, random); });
  const CodeList list(rules, codes, alignment);

  for (std::size_t secret = 0; secret < std::min<std::size_t>(count, 20); ++secret) {
    constexpr Score untouched = 0xEE;
    std::vector<Score> expected(count + 1, untouched);
    std::vector<Score> row = expected;

    for (std::size_t guess = 0; guess < count; ++guess) {
      expected[guess] = score_of(reply_by_definition(codes[secret], codes[guess], rules.pegs));
    }
    scorer(list[secret], list, std::span(row).first(count));
    REQUIRE(row == expected);
  }
}

Code random_code(const Rules& rules, Random& random) {
  Code code;
  while (!allows(rules, code)) {
    code = Code();
    for (int peg = 0; peg < rules.pegs; ++peg) {
      code = code.followed_by(1 + static_cast<int>(random.below(rules.colors)));
    }
  }
  return code;
}

std::vector<Turn> random_history(const Rules& rules, std::size_t max_secrets, Random& random) {
  const Code secret = random_code(rules, random);

  Problem problem{.rules = rules};
  while (secrets_of(problem).size() > max_secrets) {
    const Code guess = random_code(rules, random);
    problem.history.push_back({guess, reply_by_definition(secret, guess, rules.pegs)});
  }
  return problem.history;
}

std::vector<Problem> under_every_objective(const Problem& problem, Random& random) {
  const Secrets allowed = problem.rules.consistent ? secrets_of(problem) : all_codes(problem.rules);
  const Code first = allowed[random.below(allowed.size())];

  std::vector<Problem> problems;
  for (const std::optional<Code> opening : {std::optional<Code>(), std::optional(first)}) {
    Problem next = problem;
    next.first = opening;
    problems.push_back(next);

    next.objective = Objective::depth;
    problems.push_back(next);

    const int smallest_depth = shipped_engine().solve_exact(next).optimum;
    next.objective = Objective::total;
    for (int depth = std::max(1, smallest_depth - 1); depth <= smallest_depth; ++depth) {
      next.max_depth = depth;
      problems.push_back(next);
    }
  }
  return problems;
}

std::vector<Rules> under_every_rule(int colors, int pegs) {
  std::vector<Rules> games;
  for (const bool consistent : {false, true}) {
    games.push_back({pegs, colors, true, consistent});
    if (colors >= pegs) {
      games.push_back({pegs, colors, false, consistent});
    }
  }

  games.push_back({.pegs = pegs, .colors = colors, .leading_zero = false});
  games.push_back({.pegs = pegs,
                   .colors = colors,
                   .repeats = colors < pegs,
                   .consistent = colors < pegs,
                   .leading_zero = false});
  return games;
}

std::string describe(const Problem& problem) {
  std::string text =
      fmt::format("{}: by_total={} max_depth={} first={:X}", describe(problem.rules),
                  problem.objective == Objective::total, problem.max_depth.value_or(0),
                  problem.first.value_or(Code()).nibbles());

  for (const Turn& turn : problem.history) {
    text += fmt::format(" {:X}:{},{}", turn.guess.nibbles(), turn.reply.black, turn.reply.white);
  }
  return text;
}

}  // namespace perflab::mastermind::testing
