// The CSV files of solution-finder, which players' scripts read.
#pragma once

#include <span>
#include <string>

#include "tetris/cover.hpp"
#include "tetris/formats/formats.hpp"

namespace perflab::tetris {

// What each row stands for.
enum class FinderKey : std::uint8_t {
  none,      // A solution, as its placements alone.
  solution,  // A solution, with its orders and its queues.
  pattern,   // A queue, with its solutions.
  use,       // A choice of pieces, with its solutions and their queues.
  setup,     // A setup, with the number of ways to build it.
};

// Takes any of the first four names, or its first letter. Throws InputError.
FinderKey finder_key_named(std::string_view name);

// With `in_steps`, a fumen has a page for each piece. Throws InputError, or Stopped.
void write_finder_csv(const SolutionSet& set, FinderKey key, bool in_steps,
                      const RunControl& control, const Sink& sink);

// A row for each queue, and a column for each of the targets that are listed by their numbers.
void write_finder_csv(const Cover& cover, std::span<const Target> targets,
                      std::span<const std::size_t> listed, const Sink& sink);

}  // namespace perflab::tetris
