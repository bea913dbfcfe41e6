#include "tetris/store/problem_words.hpp"

#include <fmt/format.h>

#include <cstring>

#include "common/error.hpp"
#include "common/files.hpp"
#include "tetris/kick_file.hpp"
#include "tetris/puzzle.hpp"

namespace perflab::tetris {
namespace {

// Padded with zeros to whole words.
void put_text(WordWriter& writer, const std::string& text) {
  std::vector<std::uint64_t> words((text.size() / sizeof(std::uint64_t)) + 1);
  std::memcpy(words.data(), text.data(), text.size());
  put_words(writer, words);
}

std::string get_text(WordReader& reader) {
  std::string text;
  for (std::uint64_t word : get_words(reader)) {
    for (; word != 0; word >>= 8) {
      text += static_cast<char>(word);
    }
  }
  return text;
}

int get_at_most(WordReader& reader, int most) {
  const std::uint64_t number = reader.get();
  if (number > static_cast<std::uint64_t>(most)) {
    reader.refuse_as_damaged();
  }
  return static_cast<int>(number);
}

}  // namespace

void put_words(WordWriter& writer, std::span<const std::uint64_t> words) {
  writer.put(words.size());
  for (const std::uint64_t word : words) {
    writer.put(word);
  }
}

std::vector<std::uint64_t> get_words(WordReader& reader) {
  std::vector<std::uint64_t> words;
  for (std::uint64_t left = reader.get(); left > 0; --left) {
    words.push_back(reader.get());
  }
  return words;
}

void put_problem(WordWriter& writer, const Problem& problem) {
  put_text(writer, problem.field.to_text());
  put_text(writer, problem.play.pattern.to_text());
  put_text(writer, std::string(name_of(problem.play.movement.drop())));
  put_text(writer, to_text(problem.play.movement.kicks()));
  writer.put(problem.play.hold ? 1 : 0);
  writer.put(problem.height.value_or(0));
  writer.put(problem.aim == Aim::setup ? 1 : 0);
  writer.put(problem.pieces.value_or(0));
}

Problem get_problem(WordReader& reader) {
  Problem problem;
  problem.field = Picture::parse(get_text(reader));
  problem.play.pattern = Pattern::parse(get_text(reader));
  const Drop drop = drop_named(get_text(reader));
  problem.play.movement = Movement(drop, parse_kicks(get_text(reader)));

  problem.play.hold = get_at_most(reader, 1) == 1;
  problem.height = get_at_most(reader, most_lines);
  problem.aim = get_at_most(reader, 1) == 1 ? Aim::setup : Aim::perfect_clear;
  if (const int pieces = get_at_most(reader, most_pieces); pieces > 0) {
    problem.pieces = pieces;
  }
  return problem;
}

void check_same_problem(const std::filesystem::path& checkpoint, const Problem& stored,
                        const Problem& wanted) {
  if (stored != wanted) {
    throw InputError(fmt::format("{} belongs to another search ({}{}); name another checkpoint",
                                 quote_path(checkpoint), describe(stored),
                                 stored.field == wanted.field ? "" : ", on another field"));
  }
}

}  // namespace perflab::tetris
