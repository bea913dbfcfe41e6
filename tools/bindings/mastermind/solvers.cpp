// The exact search and the heuristics, whole.
#include "bindings/common/interruptible.hpp"
#include "bindings/mastermind/game.hpp"
#include "common/error.hpp"
#include "mastermind/engine.hpp"

namespace perflab::bindings {
namespace {

using namespace py::literals;
using mastermind::HeuristicProblem;

// Python sets its fields one by one.
struct Request {
  HistoryText history;
  std::optional<std::string> first;
  int threads = all_cores;

  bool minimises_depth = false;
  std::optional<int> max_depth;
  std::optional<int> width;
  std::optional<double> time_limit;
  std::optional<std::size_t> memory;
  std::optional<std::string> checkpoint;
};

py::dict as_dict(const Game& game, mastermind::Finding finding) {
  std::optional<Subtree> tree;
  if (finding.strategy) {
    tree = Subtree::owning(game, std::move(finding.strategy->root));
  }

  const mastermind::Counters& work = finding.counters;
  const py::dict counters("nodes"_a = work.nodes, "guesses"_a = work.guesses,
                          "bounds"_a = work.bounds, "memo_hits"_a = work.memo_hits,
                          "scores"_a = work.scores);
  return py::dict("tree"_a = tree, "value"_a = finding.value, "lower_bound"_a = finding.lower_bound,
                  "proved"_a = finding.proved, "stopped"_a = finding.stopped,
                  "counters"_a = counters);
}

mastermind::Problem problem_of(const Game& game, const Request& request) {
  using mastermind::Objective;
  return {.rules = game.rules,
          .objective = request.minimises_depth ? Objective::depth : Objective::total,
          .max_depth = request.max_depth,
          .first = game.parse_if_given(request.first),
          .history = game.parse_history(request.history)};
}

py::dict search(const Game& game, const Request& request, const py::function& on_progress,
                const py::function& on_warning) {
  RunControl control =
      control_from_arguments(request.threads, request.time_limit, request.checkpoint);
  control.on_progress = [&](const Progress& now) {
    on_progress(now.share, now.best, now.lower_bound);
  };
  control.on_warning = [&](const std::string& cause) { on_warning(cause); };

  const mastermind::Problem problem = problem_of(game, request);
  const mastermind::Effort effort{.width = request.width, .memory = request.memory};
  mastermind::Finding finding;

  Interruptible work(control);
  work.run([&] { finding = mastermind::shipped_engine().search(problem, effort, work.control()); });
  return as_dict(game, std::move(finding));
}

mastermind::Heuristic heuristic_named(const std::string& name) {
  for (const mastermind::Heuristic heuristic : mastermind::every_heuristic) {
    if (name == name_of(heuristic)) {
      return heuristic;
    }
  }
  throw InputError("there is no such heuristic");
}

template <class Answer>
Answer play(Answer (mastermind::Engine::*job)(const HeuristicProblem&, const RunControl&) const,
            const Game& game, const std::string& name, const Request& request,
            const py::function& on_share) {
  const HeuristicProblem problem{.rules = game.rules,
                                 .heuristic = heuristic_named(name),
                                 .first = game.parse_if_given(request.first),
                                 .history = game.parse_history(request.history)};

  Answer answer;
  Interruptible work({.threads = request.threads,
                      .on_progress = [&](const Progress& now) { on_share(now.share); }});
  work.run([&] { answer = (mastermind::shipped_engine().*job)(problem, work.control()); });
  return answer;
}

py::tuple play_every_game(const Game& game, const std::string& name, const Request& request,
                          const py::function& on_share) {
  mastermind::HeuristicSolution solution =
      play(&mastermind::Engine::solve_heuristic, game, name, request, on_share);

  const mastermind::HeuristicCounters& work = solution.counters;
  return py::make_tuple(
      Subtree::owning(game, std::move(solution.strategy.root)), solution.summary.games_by_length,
      py::dict("nodes"_a = work.nodes, "multisets"_a = work.multisets, "scores"_a = work.scores));
}

std::string choose_guess(const Game& game, const std::string& name, const Request& request,
                         const py::function& on_share) {
  return game.alphabet.spell(
      play(&mastermind::Engine::heuristic_guess, game, name, request, on_share));
}

}  // namespace

void bind_solvers(py::module_& module) {
  py::class_<Request>(module, "Request")
      .def(py::init())
      .def_readwrite("history", &Request::history)
      .def_readwrite("first", &Request::first)
      .def_readwrite("threads", &Request::threads)
      .def_readwrite("minimises_depth", &Request::minimises_depth)
      .def_readwrite("max_depth", &Request::max_depth)
      .def_readwrite("width", &Request::width)
      .def_readwrite("time_limit", &Request::time_limit)
      .def_readwrite("memory", &Request::memory)
      .def_readwrite("checkpoint", &Request::checkpoint);

  module.def("search", &search);
  module.def("play_every_game", &play_every_game);
  module.def("choose_guess", &choose_guess);
}

}  // namespace perflab::bindings
