// Tetris in the plainest way: rows of characters, lists of queues, and every move tried.
// It shares only the kick tables with the library.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/random.hpp"
#include "tetris/problem.hpp"
#include "tetris/solution_set.hpp"

namespace perflab::tetris::reference {

using Rows = std::vector<std::string>;  // From the bottom up, of X and _.
using Cells = std::set<std::pair<int, int>>;
using Tiling = std::set<std::pair<char, Cells>>;

Rows rows_of(const Picture& field, int height);

// Where the piece can lock below the top of the rows.
std::set<Cells> locks(const Rows& rows, Piece piece, const Movement& movement);

std::set<std::string> expand(const Pattern& pattern, int length);

// The orders of that many pieces, each with the letters that can be left, or "-" for none.
std::map<std::string, std::set<char>> orders(const std::string& queue, int pieces, bool hold);

struct Answer {
  std::set<std::string> queues;

  // Each solution's queues, and saves.
  std::map<Tiling, std::set<std::string>> builders;
  std::map<Tiling, std::set<char>> saves;

  std::set<std::string> successes() const;
};

// For a perfect clear, or for a setup that says its pieces.
Answer solve(const Problem& problem);

Problem problem_of(const std::string& field, const std::string& pattern,
                   std::optional<int> height = {});

// Small, often solvable, and now and then with full rows, overhangs or more than six lines.
Problem random_problem(Random& random);

Tiling tiling_of(const Solution& solution);
std::map<Tiling, std::set<char>> saves_of(const SolutionSet& set);

}  // namespace perflab::tetris::reference
