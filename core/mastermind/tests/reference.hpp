// The plain versions that the fast code is tested against.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/random.hpp"
#include "mastermind/engine.hpp"

namespace perflab::mastermind {

// An engine for each tag and each choice. The build generates this from the TOML files.
// The engines share their code, so each one lasts only until the next is made.
std::map<std::string, Engine (*)()> every_engine();

}  // namespace perflab::mastermind

namespace perflab::mastermind::testing {

// The optimum by trying every guess at every position, or nothing if no strategy fits.
std::optional<int> unpruned_optimum(const Problem& problem);

// The engine must find the unpruned optimum, and its tree must achieve it under the rules.
void check_against_unpruned(const Engine& engine, const Problem& problem);

// The tree must be valid, respect the problem and have the value that the solution claims.
void check_tree(const Problem& problem, const Solution& solution);

// The engine's scorer must give the defined score for seeded codes of these rules.
void check_scorer(RowScorer scorer, Alignment alignment, const Rules& rules, std::size_t count);

Code random_code(const Rules& rules, Random& random);

// Plays random guesses against a random secret until at most `max_secrets` are left.
std::vector<Turn> random_history(const Rules& rules, std::size_t max_secrets, Random& random);

// The problem under each objective, with and without a first guess, and at each depth limit
// around its smallest.
std::vector<Problem> under_every_objective(const Problem& problem, Random& random);

// The game with and without repeats, and with and without `consistent`, and twice with no leading
// zero.
std::vector<Rules> under_every_rule(int colors, int pegs);

std::string describe(const Problem& problem);

}  // namespace perflab::mastermind::testing
