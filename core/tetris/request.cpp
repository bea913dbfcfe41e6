#include "tetris/request.hpp"

#include <fmt/format.h>

#include "common/error.hpp"

namespace perflab::tetris {
namespace {

Pattern pattern_in(const std::string& comment) {
  try {
    return Pattern::parse(comment);
  } catch (const InputError&) {
    throw InputError("the queues are missing; give a pattern, such as TILJS or *p7");
  }
}

void add_targets(const FieldText& field, bool mirror, std::vector<Target>& targets) {
  for (const Target& target : targets_of(field.pages)) {
    targets.push_back(target);
    if (mirror) {
      targets.push_back(target.mirrored());
    }
  }
}

}  // namespace

Movement Request::movement() const { return {drop_named(drop), load_kicks(kicks)}; }

Play Request::play(const std::string& comment) const {
  return {pattern ? Pattern::parse(*pattern) : pattern_in(comment), hold, movement()};
}

Problem Request::perfect_clear() const {
  const FieldText given = parse_field(text_or_file(field));
  const Page& own = given.page(page);
  return {.field = own.field, .play = play(own.comment), .height = height ? height : given.height};
}

Problem Request::setup() const {
  Problem problem = perfect_clear();
  problem.field = marked(problem.field, fill, margin);
  problem.aim = Aim::setup;
  problem.pieces = pieces;
  return problem;
}

std::vector<Target> read_targets(const std::vector<std::string>& arguments, bool mirror) {
  std::vector<FieldText> fields;
  for (const std::string& argument : arguments) {
    std::ranges::move(parse_fields(text_or_file(argument)), std::back_inserter(fields));
  }
  if (fields.empty()) {
    throw InputError("there is nothing to cover; give a fumen, or rows with the pieces' letters");
  }

  std::vector<Target> targets;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    try {
      add_targets(fields[index], mirror, targets);
    } catch (const InputError& error) {
      throw InputError(fields.size() == 1 ? error.what()
                                          : fmt::format("field {}: {}", index + 1, error.what()));
    }
  }
  return targets;
}

}  // namespace perflab::tetris
