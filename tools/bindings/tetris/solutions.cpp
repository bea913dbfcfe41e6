// Sets of solutions, and what is made of them.
#include "bindings/tetris/parts.hpp"
#include "tetris/formats/formats.hpp"

namespace perflab::bindings {
namespace {

using namespace py::literals;
using tetris::SolutionSet;

py::dict as_dict(const tetris::Shown& shown, const tetris::Puzzle& puzzle) {
  py::list placements;
  for (const tetris::Placement& placement : shown.solution.placements) {
    py::list cells;
    for (const tetris::Point point : placement.points()) {
      cells.append(py::make_tuple(point.x, point.y));
    }
    placements.append(py::make_tuple(letter_of(placement.piece), py::tuple(cells)));
  }

  return py::dict("placements"_a = placements, "saves"_a = shown.saves(),
                  "queues"_a = shown.solution.queues,
                  "field"_a = shown.picture.to_rows(puzzle.height),
                  "fumen"_a = encode_fumen(std::array{shown.page()}),
                  "steps"_a = encode_fumen(shown.steps(puzzle)));
}

// The set must outlive it.
class Reader {
 public:
  explicit Reader(const SolutionSet& set)
      : puzzle_(*set.puzzle), next_(set.solutions), assembler_(puzzle_.mover, puzzle_.start) {}

  py::object next() {
    if (next_ == tetris::SolutionList::end()) {
      return py::none();
    }

    const tetris::Shown shown(puzzle_, *next_, assembler_);
    ++next_;
    return as_dict(shown, puzzle_);
  }

 private:
  const tetris::Puzzle& puzzle_;
  tetris::SolutionList::Iterator next_;
  tetris::Assembler assembler_;
};

tetris::Listing listing_of(const SolutionSet& set, const std::optional<std::string>& group,
                           std::optional<std::uint64_t> limit) {
  return {set, {group ? std::optional(tetris::grouping_named(*group)) : std::nullopt, limit}};
}

std::string render(const SolutionSet& set, std::string_view format,
                   const std::optional<std::string>& group, std::optional<std::uint64_t> limit) {
  std::string text;
  write(listing_of(set, group, limit), tetris::format_named(format),
        [&text](std::string_view part) { text += part; });
  return text;
}

void save(const SolutionSet& set, const std::string& path, const std::optional<std::string>& group,
          std::optional<std::uint64_t> limit) {
  tetris::save(listing_of(set, group, limit), path);
}

py::dict grouped(const SolutionSet& set, const std::string& group) {
  const tetris::Listing listing = listing_of(set, group, std::nullopt);

  py::dict groups;
  for (const tetris::Listing::Section& section : listing.sections()) {
    py::list solutions;
    listing.for_each(*section.solutions, [&](std::uint64_t /*number*/, const tetris::Shown& shown) {
      solutions.append(as_dict(shown, *set.puzzle));
    });
    groups[py::str(section.name)] = solutions;
  }
  return groups;
}

SolutionSet made_by(const std::function<SolutionSet(const RunControl&)>& make,
                    const SolutionSet& from, const TetrisControl& given) {
  SolutionSet made(from.puzzle);
  given.run([&](const RunControl& control) { made = make(control); });
  return made;
}

template <SolutionSet (*Select)(const SolutionSet&, const RunControl&)>
SolutionSet selected(const SolutionSet& set, const TetrisControl& given) {
  return made_by([&set](const RunControl& control) { return Select(set, control); }, set, given);
}

SolutionSet for_pattern(const SolutionSet& set, std::string_view text, const TetrisControl& given) {
  const tetris::Pattern pattern = tetris::Pattern::parse(text);
  const auto make = [&](const RunControl& control) {
    return tetris::for_pattern(set, pattern, control);
  };
  return made_by(make, set, given);
}

py::object cover_of(const SolutionSet& set) {
  if (!set.cover) {
    return py::none();
  }
  return py::dict("chosen_from"_a = set.cover->chosen_from,
                  "successes"_a = set.cover->covered_queues, "total"_a = set.puzzle->queues.count(),
                  "proved_minimum"_a = set.is_minimum_cover(),
                  "lower_bound"_a = set.cover->lower_bound);
}

}  // namespace

void bind_solutions(py::module_& module) {
  using WithoutGil = py::call_guard<py::gil_scoped_release>;

  py::class_<Reader>(module, "Reader", py::module_local()).def("next", &Reader::next);

  py::class_<SolutionSet>(module, "SolutionSet", py::module_local())
      .def_readonly("stopped", &SolutionSet::stopped)
      .def("size", [](const SolutionSet& set) { return set.solutions.size(); })
      .def("cover", &cover_of)
      .def(
          "reader", [](const SolutionSet& set) { return Reader(set); }, py::keep_alive<0, 1>())
      .def("grouped", &grouped)
      .def("render", &render, WithoutGil())
      .def("save", &save, WithoutGil())
      .def("by_coverage", &selected<tetris::by_coverage>)
      .def("minimum_cover", &selected<tetris::minimum_cover>)
      .def("approximate_cover", &selected<tetris::approximate_cover>)
      .def("for_pattern", &for_pattern);

  module.def("load", [](const std::string& path) { return SolutionSet::load(path); }, WithoutGil());
}

}  // namespace perflab::bindings
