#include "tetris/solution_set.hpp"

#include <fmt/format.h>

#include "common/error.hpp"
#include "common/files.hpp"
#include "tetris/store/problem_words.hpp"

namespace perflab::tetris {
namespace {

constexpr WordFormat solutions_format{"tetris-solutions", 1};

}  // namespace

void SolutionSet::save(const std::filesystem::path& path) const { save(path, resumption); }

void SolutionSet::save(const std::filesystem::path& path, const Resumption& state) const {
  write_word_file(path, solutions_format, describe(puzzle->problem), [&](WordWriter& writer) {
    put_problem(writer, puzzle->problem);
    writer.put(stopped ? 1 : 0);

    writer.put(cover ? 1 : 0);
    if (cover) {
      writer.put(cover->chosen_from);
      writer.put(cover->covered_queues);
      writer.put(cover->lower_bound);
    }

    writer.put(state.plan);
    writer.put(state.tasks_done);
    put_words(writer, state.cover_state);
    solutions.write(writer);
  });
}

SolutionSet SolutionSet::load(const std::filesystem::path& path) {
  WordReader reader(path, solutions_format);
  SolutionSet set(std::make_shared<const Puzzle>(get_problem(reader)));
  set.stopped = reader.get() != 0;

  if (reader.get() != 0) {
    set.cover = {reader.get(), reader.get(), reader.get()};
  }
  set.resumption = {reader.get(), reader.get(), get_words(reader)};
  set.solutions = SolutionList::read(reader, set.puzzle->height, set.puzzle->open);

  if (!reader.is_at_end()) {
    reader.refuse_as_damaged();
  }
  return set;
}

SolutionSet SolutionSet::load_checkpoint(const std::filesystem::path& path,
                                         const Problem& problem) {
  SolutionSet set = load(path);
  check_same_problem(path, set.puzzle->problem, problem);
  if (set.cover) {
    throw InputError(fmt::format("{} holds only a cover, and no search; name another checkpoint",
                                 quote_path(path)));
  }
  return set;
}

}  // namespace perflab::tetris
