#include "tetris/request.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/error.hpp"
#include "tetris/comment_options.hpp"
#include "tetris/queues/any_order.hpp"

namespace perflab::tetris {
namespace {

Pattern pattern_in(const std::string& comment, const std::optional<std::string>& otherwise) {
  try {
    const Request commented = with_comment({}, comment, Aim::perfect_clear);
    return Pattern::parse(commented.pattern.value_or(comment));
  } catch (const InputError&) {
    if (otherwise) {
      return Pattern::parse(*otherwise);
    }
    throw InputError("the queues are missing; give a pattern, such as TILJS or *p7");
  }
}

// Where there are several fields, a refusal says which one it is about.
std::vector<Target> targets_in(const std::vector<FieldText>& fields, std::size_t index,
                               const RunControl& control) {
  try {
    return targets_of(fields[index].pages, control);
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
    if (request.any_order.value_or(false)) {
      problem.play.pattern = in_any_order(problem.play.pattern);
    }
    if (request.takes_most_pieces && (request.pieces || !request.any_order.value_or(false))) {
      problem.pieces =
          std::min({request.pieces.value_or(most_pieces), problem.play.pattern.length(),
                    cell_count(problem.field.cells_of("*.")) / cells_in_piece});
    }
  }
  return problem;
}

}  // namespace

Movement Request::movement() const {
  return {drop_named(drop.value_or("soft")), load_kicks(kicks.value_or("srs"))};
}

Play Request::play(const std::string& comment) const {
  return {pattern ? Pattern::parse(*pattern) : pattern_in(comment, default_pattern),
          hold.value_or(true), movement()};
}

Problem Request::perfect_clear() const { return problem_of(*this, Aim::perfect_clear); }

Problem Request::setup() const { return problem_of(*this, Aim::setup); }

CoverRules CoverRequest::rules(const Request& request) const {
  CoverRules whole = numbers;
  whole.mode = CoverMode::named(mode);
  whole.t_drop = TDrop::named(request.drop.value_or(""));

  const std::string kicks = request.kicks.value_or("srs");
  const bool has_half_turns = !whole.t_drop && request.movement().drop() == Drop::half_turns;
  whole.turning = {{has_half_turns ? Drop::half_turns : Drop::soft, load_kicks(kicks)},
                   load_full_spins(kicks)};
  whole.validate();
  return whole;
}

Play CoverRequest::play(Request request, const std::string& comment) {
  if (TDrop::named(request.drop.value_or(""))) {
    request.drop.reset();
  }
  return request.play(comment);
}

std::vector<Target> read_targets(const std::vector<std::string>& arguments, bool mirror,
                                 const RunControl& control) {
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
    for (Target& target : targets_in(fields, index, control)) {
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
