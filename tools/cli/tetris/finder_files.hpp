// The files that solution-finder's flags ask for, under the names that it gives them.
#pragma once

#include "cli/common/program.hpp"
#include "cli/tetris/arguments.hpp"

namespace perflab::cli {

// Throws InputError, before any work is lost, for a flag that cannot be followed.
void check_finder_files(const TetrisArguments& arguments);

// Without --output-base these do nothing. They return the lines that say what was written.
std::string write_finder_files(const tetris::SolutionSet& set, const TetrisArguments& arguments,
                               const RunControl& control);
std::string write_finder_files(const tetris::Cover& cover, std::span<const tetris::Target> targets,
                               std::span<const std::size_t> listed,
                               const TetrisArguments& arguments);

// With --log-path, what the outcome prints also goes to that file.
Outcome logged(Outcome outcome, const TetrisArguments& arguments);

}  // namespace perflab::cli
