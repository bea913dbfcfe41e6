#include "tetris/request.hpp"

#include <fmt/format.h>

#include "common/error.hpp"
#include "tetris/comment_options.hpp"

namespace perflab::tetris {
namespace {

Pattern pattern_in(const std::string& comment) {
  try {
    const Request commented = with_comment({}, comment, Aim::perfect_clear);
    return Pattern::parse(commented.pattern.value_or(comment));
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

// As in solution-finder, the page's piece is part of the field, and a + is filled but in a setup.
Problem problem_of(const Request& given, Aim aim) {
  const char plus = aim == Aim::setup ? cell::margin : cell::gray;
  const FieldText text = parse_field(text_or_file(given.field), plus);
  const Page& page = text.page(given.page);

  Request request = given;
  request.height = given.height ? given.height : text.height;
  request = with_comment(request, page.comment, aim);

  Problem problem{
      .field = with_operation(page), .play = request.play(page.comment), .height = request.height};
  if (aim == Aim::setup) {
    problem.field = marked(problem.field, request.fill, request.margin);
    problem.aim = aim;
    problem.pieces = request.pieces;
  }
  return problem;
}

}  // namespace

Movement Request::movement() const {
  return {drop_named(drop.value_or("soft")), load_kicks(kicks.value_or("srs"))};
}

Play Request::play(const std::string& comment) const {
  return {pattern ? Pattern::parse(*pattern) : pattern_in(comment), hold.value_or(true),
          movement()};
}

Problem Request::perfect_clear() const { return problem_of(*this, Aim::perfect_clear); }

Problem Request::setup() const { return problem_of(*this, Aim::setup); }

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
