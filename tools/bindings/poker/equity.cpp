// Ranges and equity.
#include <fmt/format.h>

#include "bindings/common/interruptible.hpp"
#include "bindings/common/mailbox.hpp"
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
  std::atomic<bool> must_stop;
  Mailbox<double> forecast;
  Mailbox<double> progress;

  const poker::Problem problem = problem_of(request);
  const poker::Effort effort{.samples = request.samples,
                             .seed = request.seed,
                             .threads = request.threads,
                             .time_limit = request.time_limit,
                             .on_forecast = [&](double seconds) { forecast.post(seconds); },
                             .on_progress = [&](double share) { progress.post(share); },
                             .should_stop = [&] { return must_stop.load(); }};

  const auto deliver = [&] {
    if (const double seconds = forecast.collect().value_or(0); seconds >= poker::long_job_seconds) {
      on_long_job(seconds);
    }
    if (const std::optional<double> share = progress.collect()) {
      on_progress(*share);
    }
  };

  poker::Equity result;
  try {
    run_interruptibly([&] { result = poker::shipped_engine().equity(problem, effort); }, must_stop,
                      deliver);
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
