// The exact search and the heuristics, whole.
#include "bindings/common/interruptible.hpp"
#include "bindings/common/mailbox.hpp"
#include "bindings/mastermind/game.hpp"
#include "common/error.hpp"
#include "mastermind/engine.hpp"

namespace perflab::bindings {
namespace {

using namespace py::literals;
using mastermind::HeuristicProblem;
using mastermind::Standing;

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

py::dict search(const Game& game, const Request& request, const py::function& on_standing,
                const py::function& on_warning) {
  std::atomic<bool> must_stop;
  Mailbox<Standing> standings;
  Mailbox<std::string> warnings;

  mastermind::Effort effort{
      .threads = request.threads, .width = request.width, .memory = request.memory};
  if (request.time_limit) {
    effort.time_limit = mastermind::Seconds(*request.time_limit);
  }
  if (request.checkpoint) {
    effort.checkpoint = {.path = *request.checkpoint,
                         .on_failure = [&](const std::string& cause) { warnings.post(cause); }};
  }

  // An orderly stop saves the checkpoint. Without one, nothing is worth waiting for.
  effort.should_stop = [&] { return must_stop.load(); };
  effort.on_standing = [&](const Standing& standing) {
    if (must_stop && !request.checkpoint) {
      throw Abandoned();
    }
    standings.post(standing);
  };

  const auto deliver = [&] {
    if (const std::optional<Standing> now = standings.collect()) {
      on_standing(now->share_done, now->best, now->lower_bound);
    }
    if (const std::optional<std::string> cause = warnings.collect()) {
      on_warning(*cause);
    }
  };

  const mastermind::Problem problem = problem_of(game, request);
  mastermind::Finding finding;
  run_interruptibly([&] { finding = mastermind::shipped_engine().search(problem, effort); },
                    must_stop, deliver);
  deliver();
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
Answer play(Answer (*player)(const HeuristicProblem&), const Game& game, const std::string& name,
            const Request& request, const py::function& on_share) {
  std::atomic<bool> must_stop;
  Mailbox<double> shares;

  const HeuristicProblem problem{.rules = game.rules,
                                 .heuristic = heuristic_named(name),
                                 .first = game.parse_if_given(request.first),
                                 .history = game.parse_history(request.history),
                                 .threads = request.threads,
                                 .on_progress = [&](double share) {
                                   if (must_stop) {
                                     throw Abandoned();
                                   }
                                   shares.post(share);
                                 }};
  const auto deliver = [&] {
    if (const std::optional<double> share = shares.collect()) {
      on_share(*share);
    }
  };

  Answer answer;
  run_interruptibly([&] { answer = player(problem); }, must_stop, deliver);
  return answer;
}

py::tuple play_every_game(const Game& game, const std::string& name, const Request& request,
                          const py::function& on_share) {
  mastermind::HeuristicSolution solution =
      play(mastermind::shipped_engine().solve_heuristic, game, name, request, on_share);

  const mastermind::HeuristicCounters& work = solution.counters;
  return py::make_tuple(
      Subtree::owning(game, std::move(solution.strategy.root)), solution.summary.games_by_length,
      py::dict("nodes"_a = work.nodes, "multisets"_a = work.multisets, "scores"_a = work.scores));
}

std::string choose_guess(const Game& game, const std::string& name, const Request& request,
                         const py::function& on_share) {
  return game.alphabet.spell(
      play(mastermind::shipped_engine().heuristic_guess, game, name, request, on_share));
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
