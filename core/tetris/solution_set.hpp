// The solutions of a puzzle, and the file that keeps them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "tetris/puzzle.hpp"
#include "tetris/store/solution_list.hpp"

namespace perflab::tetris {

// What is known of solutions that were chosen so as to serve every queue that has any.
struct CoverFacts {
  std::uint64_t chosen_from = 0;
  std::uint64_t covered_queues = 0;

  // No cover is smaller. It is 0 for a cover that was chosen greedily.
  std::uint64_t lower_bound = 0;
};

// What a search that was stopped needs to go on.
struct Resumption {
  // Tells the ways of cutting the search into tasks apart.
  std::uint64_t plan = 0;
  std::uint64_t tasks_done = 0;

  // Of a search for a minimum cover.
  std::vector<std::uint64_t> cover_state = {};
};

struct SolutionSet {
  explicit SolutionSet(std::shared_ptr<const Puzzle> solved)
      : puzzle(std::move(solved)), solutions(puzzle->height) {}

  std::shared_ptr<const Puzzle> puzzle;
  SolutionList solutions;

  // Whether the work that made the set was stopped early.
  bool stopped = false;

  std::optional<CoverFacts> cover;
  Resumption resumption;
  WorkCounters counters;

  bool is_minimum_cover() const {
    return cover && !stopped && cover->lower_bound == solutions.size();
  }

  // Both throw InputError. The file also serves as a checkpoint.
  void save(const std::filesystem::path& path) const;
  static SolutionSet load(const std::filesystem::path& path);

  // The same for a file that must hold an unselected search of this problem.
  static SolutionSet load_checkpoint(const std::filesystem::path& path, const Problem& problem);

  // Saves these solutions with another state of the search.
  void save(const std::filesystem::path& path, const Resumption& state) const;
};

}  // namespace perflab::tetris
