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

// Where there are several fields, a refusal says which one it is about.
std::vector<Target> targets_in(const std::vector<FieldText>& fields, std::size_t index) {
  try {
    return targets_of(fields[index].pages);
  } catch (const InputError& error) {
    if (fields.size() == 1) {
      throw;
    }
    throw InputError(fmt::format("field {}: {}", index + 1, error.what()));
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
  std::size_t choices = 0;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    for (Target& target : targets_in(fields, index)) {
      choices += target.choices.size();
      check_cover_choices(choices);

      targets.push_back(std::move(target));
      if (mirror) {
        targets.push_back(targets.back().mirrored());
      }
    }
  }
  return targets;
}

}  // namespace perflab::tetris
