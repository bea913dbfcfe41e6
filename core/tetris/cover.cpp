#include "tetris/cover.hpp"

#include <fmt/format.h>

#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/puzzle.hpp"
#include "tetris/search/builders.hpp"
#include "tetris/search/ruled_stages.hpp"
#include "tetris/search/tilings.hpp"

namespace perflab::tetris {
namespace {

constexpr double most_choices_of_a_page = 100'000;

// All twelve lines, since the height is no limit here.
Wide open_cells_under(const Picture& picture) {
  return open_cells(picture.replacing(piece_letters, cell::empty), most_lines);
}

Target drawn_target(const Picture& picture, std::size_t page, TaskRunner& runner) {
  runner.check();
  const int height = std::max(picture.height(), 1);
  Goal goal{.open = open_cells(picture.replacing(piece_letters, cell::empty), height),
            .wanted = picture.cells_of(piece_letters)};
  for (const Piece piece : all_pieces) {
    goal.allowed.at(index_of(piece)) = picture.cells_of(piece_letters.substr(index_of(piece), 1));
  }
  if (goal.wanted == 0) {
    throw InputError(fmt::format("page {} has no pieces; draw them in their colours", page));
  }

  const std::optional<Tilings> tilings = Tilings::of(goal, Stock::unlimited(), runner);
  if (!tilings || tilings->upper_bound() > most_choices_of_a_page) {
    throw InputError(
        fmt::format("page {} can be cut into pieces in too many ways; give them as steps", page));
  }

  Target target{
      picture.replacing("*.", cell::empty), {}, encode_fumen(std::array{Page{.field = picture}})};
  tilings->for_each(0, runner, [&](std::span<const Placement> tiling, PieceSet /*saves*/) {
    target.choices.emplace_back(tiling.begin(), tiling.end());
  });
  if (tilings->upper_bound() == 0) {
    throw InputError(
        fmt::format("the colours of page {} are no whole pieces; draw the field in grey", page));
  }
  return target;
}

Placement placement_of(const Operation& operation, const Stack& stack, std::size_t page) {
  const Point position = operation.position();
  if (position.y + shape_of(operation.piece, operation.orientation).rows > height_of(stack.board)) {
    throw InputError(fmt::format("the piece of page {} is above line {}", page, most_lines));
  }
  return stack.placement_at(operation.piece, operation.orientation, position);
}

// Rows that are full on the first page go once a page locks, and not before.
Target stepwise_target(std::span<const Page> pages) {
  const Picture field = pages.front().field.with({});
  Wide open = open_cells_under(field);
  Stack stack{open, (1U << most_lines) - 1};

  std::vector<Placement> placements;
  for (std::size_t index = 0; index < pages.size(); ++index) {
    const Page& page = pages[index];
    if (page.field.filled() != filled_cells(stack.board)) {
      throw InputError(fmt::format(
          "page {} does not follow from the pieces before it; give one setup in each fumen",
          index + 1));
    }

    if (page.operation && (page.locks || index + 1 == pages.size())) {
      placements.push_back(placement_of(*page.operation, stack, index + 1));
      if ((placements.back().cells() & ~open) != 0) {
        throw InputError(fmt::format("the piece of page {} lies on filled cells", index + 1));
      }
      open &= ~placements.back().cells();
    }
    stack = page.locks ? Stack::of(open) : stack;
  }

  if (placements.empty()) {
    throw InputError("no piece of the fumen locks; switch its lock flag on");
  }
  return {field.with(placements), {placements}, encode_fumen(pages)};
}

QueueSet builders_of(const Target& target, const Mover& mover, const Play& play,
                     const CoverRules& rules, const QueueGraph& queues, TaskRunner& runner) {
  const Wide open = open_cells_under(target.picture) & rows_below<Wide>(target.picture.height());
  Assembler assembler(mover, Stack::of(open));
  StopPoller poller(runner);

  QueueSet builders = builders_of(Stages(), queues, play.hold, runner);
  for (const std::vector<Placement>& choice : target.choices) {
    runner.check();
    const Stages stages = rules.restricts_moves()
                              ? ruled_stages(choice, Stack::of(open), play.movement, rules, poller)
                              : assembler.stages(choice);
    builders |= builders_of(stages, queues, play.hold, runner);
  }
  return builders;
}

void check_enough_pieces(std::span<const Target> targets, const Pattern& pattern) {
  for (std::size_t index = 0; index < targets.size(); ++index) {
    const int pieces = cell_count(targets[index].picture.cells_of(piece_letters)) / cells_in_piece;
    if (pieces > pattern.length()) {
      throw InputError(fmt::format("target {} has {} pieces, and the pattern {}; add {} more",
                                   index + 1, pieces, pattern.length(), pieces - pattern.length()));
    }
  }
}

}  // namespace

Target Target::mirrored() const {
  Target image{picture.mirrored(), choices, label + "#mirror"};
  for (std::vector<Placement>& choice : image.choices) {
    std::ranges::transform(choice, choice.begin(), &Placement::mirrored);
  }
  return image;
}

void check_cover_choices(std::size_t choices) {
  if (choices > most_cover_choices) {
    throw InputError(fmt::format(
        "the targets can be cut into pieces in over {} ways; give fewer, or give them as steps",
        with_commas(most_cover_choices)));
  }
}

std::vector<Target> targets_of(std::span<const Page> pages, const RunControl& control) {
  if (std::ranges::any_of(pages, [](const Page& page) { return page.operation.has_value(); })) {
    return {stepwise_target(pages)};
  }

  TaskRunner runner(control);
  std::vector<Target> targets;
  std::size_t choices = 0;
  for (const Page& page : pages) {
    targets.push_back(drawn_target(page.field, targets.size() + 1, runner));
    choices += targets.back().choices.size();
    check_cover_choices(choices);
  }
  return targets;
}

void check_cover_size(const QueueGraph& queues, std::uint64_t sets) {
  if (sets > most_cover_bits / queues.count()) {
    throw InputError(
        fmt::format("{} queues times {} solutions are more than the limit of {}; fix some of the "
                    "pattern's pieces",
                    queues.count(), sets, most_cover_bits));
  }
}

Cover cover(std::span<const Target> targets, const Play& play, const RunControl& control,
            const CoverRules& rules) {
  rules.validate();
  check_enough_pieces(targets, play.pattern);
  Cover found{.queues = QueueGraph(play.pattern, play.pattern.length())};
  check_cover_size(found.queues, targets.size());

  const Mover mover(play.movement, MoveSearch::lane_flood);
  TaskRunner runner(control);
  const auto task = [&](std::uint64_t index, std::size_t /*worker*/) -> TaskRunner::Commit {
    return [&found, own = builders_of(targets[index], mover, play, rules, found.queues, runner)] {
      found.builders.push_back(own);
    };
  };
  found.stopped = !runner.run({.what = "the targets"}, 0, targets.size(), task);

  found.any = builders_of(Stages(), found.queues, play.hold, runner);
  found.all = found.builders.empty() ? found.any : found.builders.front();
  for (QueueSet& builders : found.builders) {
    if (rules.by_priority) {
      builders -= found.any;
    }
    found.any |= builders;
    found.all &= builders;
  }
  return found;
}

}  // namespace perflab::tetris
