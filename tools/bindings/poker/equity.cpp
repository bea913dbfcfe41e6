// Ranges and equity.
#include <fmt/format.h>

#include "bindings/common/interruptible.hpp"
#include "bindings/poker/parts.hpp"
#include "poker/card_text.hpp"
#include "poker/engine.hpp"

namespace perflab::bindings {
namespace {

using namespace py::literals;

// Python sets its fields one by one.
struct Request {
  std::vector<std::string> ranges;
  std::uint64_t board = 0;
  std::uint64_t dead = 0;
  std::optional<std::uint64_t> samples;
  std::uint64_t seed = 1;
  int threads = all_cores;
  std::optional<double> time_limit;
};

py::dict parse_range(std::string_view text) {
  py::dict weights;
  for (const auto& [hole, weight] : poker::parse_range(text).weights) {
    weights[py::str(to_text(hole))] = poker::as_share(weight);
  }
  return weights;
}

poker::Problem problem_of(const Request& request) {
  poker::Problem problem{
      .ranges = {}, .board = poker::CardSet(request.board), .dead = poker::CardSet(request.dead)};
  for (const std::string& text : request.ranges) {
    try {
      problem.ranges.push_back(poker::parse_range(text));
    } catch (const InputError& error) {
      throw InputError(fmt::format("player {}: {}", problem.ranges.size() + 1, error.what()));
    }
  }
  return problem;
}

py::dict as_dict(const poker::Equity& equity) {
  py::list players;
  for (const poker::PlayerEquity& player : equity.players) {
    players.append(py::dict("combos"_a = player.combos, "wins"_a = player.wins,
                            "ties"_a = player.ties, "win_chance"_a = player.win_chance,
                            "tie_chance"_a = player.tie_chance, "equity"_a = player.equity,
                            "low"_a = player.low, "high"_a = player.high));
  }
  return py::dict("total"_a = equity.total, "exact"_a = equity.exact, "stopped"_a = equity.stopped,
                  "players"_a = players);
}

py::dict equity(const Request& request, const py::function& on_long_job,
                const py::function& on_progress) {
  const poker::Problem problem = problem_of(request);
  const poker::Effort effort{.samples = request.samples, .seed = request.seed};

  RunControl control = control_from_arguments(request.threads, request.time_limit);
  control.on_progress = [&, is_first = true](const Progress& now) mutable {
    if (std::exchange(is_first, false) && now.forecast && now.forecast >= poker::long_job) {
      on_long_job(now.forecast->count());
    }
    on_progress(now.share);
  };

  poker::Equity result;
  Interruptible work(control);
  try {
    work.run([&] { result = poker::shipped_engine().equity(problem, effort, work.control()); });
  } catch (const poker::TooManyShowdowns& error) {
    throw InputError(fmt::format("{}, with samples=10_000_000", error.what()));
  }
  return as_dict(result);
}

}  // namespace

void bind_equity(py::module_& module) {
  // Local, since other studies' modules have a Request of their own.
  py::class_<Request>(module, "Request", py::module_local())
      .def(py::init())
      .def_readwrite("ranges", &Request::ranges)
      .def_readwrite("board", &Request::board)
      .def_readwrite("dead", &Request::dead)
      .def_readwrite("samples", &Request::samples)
      .def_readwrite("seed", &Request::seed)
      .def_readwrite("threads", &Request::threads)
      .def_readwrite("time_limit", &Request::time_limit);

  module.def("parse_range", &parse_range);
  module.def("equity", &equity);
}

}  // namespace perflab::bindings
