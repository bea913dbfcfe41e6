// percent, path, setup and cover.
#include <memory>

#include "bindings/tetris/parts.hpp"
#include "tetris/engine.hpp"
#include "tetris/request.hpp"

namespace perflab::bindings {
namespace {

using tetris::Request;

// The first queues of a graph, of which some succeed. A cover's tallies share their graph.
struct Tally {
  std::shared_ptr<const tetris::QueueGraph> queues;
  std::uint64_t examined;
  tetris::QueueSet successes;

  // The queues from `first` to `end` that succeed, or that fail.
  std::vector<std::string> listed(bool succeeding, std::uint64_t first, std::uint64_t end) const {
    std::vector<std::string> texts;
    for (std::uint64_t number = first; number < std::min(end, examined); ++number) {
      if (successes.contains(number) == succeeding) {
        texts.push_back(queues->queue_at(number));
      }
    }
    return texts;
  }
};

Tally percent(const Request& request, const TetrisControl& given) {
  tetris::Percent found;
  given.run([&](const RunControl& control) {
    found = tetris::shipped_engine().percent(request.perfect_clear(), control);
  });
  return {std::make_shared<const tetris::QueueGraph>(found.puzzle->queues), found.examined,
          found.successes};
}

tetris::SolutionSet path(const Request& request, bool is_setup, const TetrisControl& given) {
  std::optional<tetris::SolutionSet> found;
  given.run([&](const RunControl& control) {
    found = tetris::shipped_engine().path(is_setup ? request.setup() : request.perfect_clear(),
                                          control);
  });
  return std::move(found).value();  // NOLINT(bugprone-unchecked-optional-access): or it has thrown
}

py::tuple cover(const std::vector<std::string>& arguments, bool mirror, const Request& request,
                const tetris::CoverRequest& ruling, const TetrisControl& given) {
  std::vector<tetris::Target> targets;
  std::optional<tetris::Cover> result;
  given.run([&](const RunControl& control) {
    const tetris::CoverRules rules = ruling.rules(request);
    const tetris::Play play = tetris::CoverRequest::play(request);
    try {
      targets = tetris::read_targets(arguments, mirror, control);
      result = tetris::cover(targets, play, control, rules);
    } catch (const Stopped&) {
      result = tetris::cover({}, play);
      result->stopped = true;
    }
  });

  const tetris::Cover& found = result.value();  // NOLINT(bugprone-unchecked-optional-access)
  const auto queues = std::make_shared<const tetris::QueueGraph>(found.queues);
  const auto tally_of = [&queues](const tetris::QueueSet& set) {
    return Tally{queues, queues->count(), set};
  };

  py::list each;
  for (const tetris::QueueSet& builders : found.builders) {
    each.append(py::make_tuple(targets[each.size()].picture.to_rows(), tally_of(builders)));
  }
  return py::make_tuple(tally_of(found.any), tally_of(found.all), each, found.stopped);
}

}  // namespace

void bind_searches(py::module_& module) {
  // Local, since other studies' modules have classes of these names.
  py::class_<Request>(module, "Request", py::module_local())
      .def(py::init())
      .def_readwrite("field", &Request::field)
      .def_readwrite("page", &Request::page)
      .def_readwrite("height", &Request::height)
      .def_readwrite("pattern", &Request::pattern)
      .def_readwrite("hold", &Request::hold)
      .def_readwrite("drop", &Request::drop)
      .def_readwrite("kicks", &Request::kicks)
      .def_readwrite("fill", &Request::fill)
      .def_readwrite("margin", &Request::margin)
      .def_readwrite("pieces", &Request::pieces);

  py::class_<tetris::CoverRequest>(module, "CoverRequest", py::module_local())
      .def(py::init([](const std::string& mode, int starting_b2b, int last_sd,
                       std::optional<int> max_softdrop, std::optional<int> max_clearline,
                       bool priority) {
        tetris::CoverRequest request{mode, {}};
        request.numbers.starting_back_to_back = starting_b2b;
        request.numbers.last_soft_drops = last_sd;
        request.numbers.most_soft_drops = max_softdrop;
        request.numbers.most_clears = max_clearline;
        request.numbers.by_priority = priority;
        return request;
      }));

  py::class_<TetrisControl>(module, "Control", py::module_local())
      .def(py::init())
      .def_readwrite("threads", &TetrisControl::threads)
      .def_readwrite("time_limit", &TetrisControl::time_limit)
      .def_readwrite("checkpoint", &TetrisControl::checkpoint)
      .def_readwrite("on_progress", &TetrisControl::on_progress)
      .def_readwrite("on_warning", &TetrisControl::on_warning);

  py::class_<Tally>(module, "Tally", py::module_local())
      .def_readonly("examined", &Tally::examined)
      .def("total", [](const Tally& tally) { return tally.queues->count(); })
      .def("successes", [](const Tally& tally) { return tally.successes.size(); })
      .def("listed", &Tally::listed);

  module.def("percent", &percent);
  module.def("path", &path);
  module.def("cover", &cover);
}

}  // namespace perflab::bindings
