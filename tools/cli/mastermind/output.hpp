// A strategy and its figures, as text for people, and as JSON.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "cli/common/terminal.hpp"
#include "mastermind/exact/problem.hpp"
#include "mastermind/verify.hpp"

namespace perflab::cli {

// As in "5 guesses".
std::string guesses(std::uint64_t count);

void show_search(ProgressLine& line, const Progress& progress);

// The average, the worst case, the first guess and the games by length.
std::string figures_text(const mastermind::Strategy& strategy, const mastermind::Alphabet& alphabet,
                         const mastermind::Summary& summary);
nlohmann::ordered_json figures_json(const mastermind::Strategy& strategy,
                                    const mastermind::Alphabet& alphabet,
                                    const mastermind::Summary& summary);

// A line for each guess, indented under the guess before it.
std::string tree_text(const mastermind::Strategy& strategy, const mastermind::Alphabet& alphabet);

}  // namespace perflab::cli
