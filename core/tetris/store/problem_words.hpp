// The parts that Tetris's word files share.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "common/word_file.hpp"
#include "tetris/problem.hpp"

namespace perflab::tetris {

// Their number, and then the words.
void put_words(WordWriter& writer, std::span<const std::uint64_t> words);
std::vector<std::uint64_t> get_words(WordReader& reader);

void put_problem(WordWriter& writer, const Problem& problem);
Problem get_problem(WordReader& reader);

// Throws InputError unless the checkpoint's problem is the wanted one.
void check_same_problem(const std::filesystem::path& checkpoint, const Problem& stored,
                        const Problem& wanted);

}  // namespace perflab::tetris
