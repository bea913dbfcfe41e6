// What percent and cover print of their queues.
#pragma once

#include <span>

#include "cli/tetris/commands.hpp"

namespace perflab::cli {

// The first queues of a graph, of which some succeed.
struct Tally {
  const tetris::QueueGraph& queues;
  std::uint64_t examined;
  const tetris::QueueSet& successes;

  void for_each_failing(std::uint64_t limit, const Printer& visit) const {
    for (std::uint64_t number = 0; number < examined && limit > 0; ++number) {
      if (!successes.contains(number)) {
        visit(queues.queue_at(number));
        --limit;
      }
    }
  }
};

// As in "61.19% (514/840)".
std::string share_text(std::uint64_t part, std::uint64_t whole);

// Throws InputError before the search, so that no work is lost to a bad --limit or --format.
void check_format(const TetrisArguments& arguments);

// `further` are the sets that CSV has columns for.
void print_tally(const Tally& tally, std::span<const tetris::QueueSet> further,
                 const Outcome& outcome, const TetrisArguments& arguments, const Printer& print);

}  // namespace perflab::cli
