// Written as text, since a tree of millions of solutions would not fit in memory. No string holds
// users' text, so none needs escaping.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tetris/formats/formats.hpp"

namespace perflab::tetris {
namespace {

std::string rows_json(const Picture& picture, int height) {
  return fmt::format(R"(["{}"])", fmt::join(picture.to_rows(height), R"(",")"));
}

std::string placement_json(const Placement& placement) {
  std::vector<std::string> cells;
  for (const Point point : placement.points()) {
    cells.push_back(fmt::format("[{},{}]", point.x, point.y));
  }
  return fmt::format(R"({{"piece":"{}","cells":[{}]}})", letter_of(placement.piece),
                     fmt::join(cells, ","));
}

std::string solution_json(const Shown& shown, const Puzzle& puzzle) {
  std::vector<std::string> placements;
  placements.reserve(shown.solution.placements.size());
  for (const Placement& placement : shown.solution.placements) {
    placements.push_back(placement_json(placement));
  }

  const std::uint32_t queues = shown.solution.queues;
  return fmt::format(
      R"({{"order":"{}","saves":"{}","queues":{},"field":{},"placements":[{}],"fumen":"{}","steps":"{}"}})",
      shown.order(), shown.saves(), queues == 0 ? "null" : std::to_string(queues),
      rows_json(shown.picture, puzzle.height), fmt::join(placements, ","),
      encode_fumen(std::array{shown.page()}), encode_fumen(shown.steps(puzzle)));
}

void write_solutions(const Listing& listing, const SolutionList& solutions, const Sink& sink) {
  sink(R"("solutions":[)");
  listing.for_each(solutions, [&](std::uint64_t number, const Shown& shown) {
    sink(number == 1 ? "" : ",");
    sink(solution_json(shown, listing.puzzle()));
  });
  sink("]");
}

std::string cover_json(const SolutionSet& set) {
  if (!set.cover) {
    return "null";
  }
  return fmt::format(
      R"({{"chosen_from":{},"successes":{},"total":{},"proved_minimum":{},"lower_bound":{}}})",
      set.cover->chosen_from, set.cover->covered_queues, set.puzzle->queues.count(),
      set.is_minimum_cover(), set.cover->lower_bound);
}

}  // namespace

void write_json(const Listing& listing, const Sink& sink) {
  const SolutionSet& set = listing.set();
  const Puzzle& puzzle = listing.puzzle();
  sink(R"({"format":"tetris-solution-list","version":1,)");
  sink(fmt::format(R"("count":{},"stopped":{},"height":{},"field":{},"pattern":"{}","cover":{},)",
                   set.solutions.size(), set.stopped, puzzle.height,
                   rows_json(puzzle.problem.field, puzzle.height),
                   puzzle.problem.play.pattern.to_text(), cover_json(set)));
  write_solutions(listing, set.solutions, sink);

  if (listing.is_grouped()) {
    std::string_view separator;
    sink(R"(,"groups":[)");
    for (const Listing::Section& section : listing.sections()) {
      sink(fmt::format(R"({}{{"name":"{}","count":{},)", separator, section.name,
                       section.solutions->size()));
      write_solutions(listing, *section.solutions, sink);
      sink("}");
      separator = ",";
    }
    sink("]");
  }
  sink("}\n");
}

}  // namespace perflab::tetris
