// The exact search in pieces, for the workers of a cluster.
#include "mastermind/exact/prover.hpp"

#include "bindings/common/interruptible.hpp"
#include "bindings/mastermind/game.hpp"

namespace perflab::bindings {
namespace {

using mastermind::Cost;
using mastermind::Situation;

// A total, with the tree that has it. Without a tree it is a lower bound.
using Outcome = std::pair<Cost, std::optional<Subtree>>;

// For one Python thread. `poll` is called while a question is open, and may raise to abandon it.
class PolledProver {
 public:
  PolledProver(Game game, int threads, std::optional<std::size_t> memory, py::function poll)
      : game_(std::move(game)), work_({.threads = threads}, [poll = std::move(poll)] { poll(); }) {
    work_.run([&] {
      prover_ = std::make_unique<mastermind::Prover>(mastermind::shipped_engine(), game_.rules,
                                                     mastermind::Effort{.memory = memory},
                                                     work_.control());
    });
  }

  std::vector<std::string> guesses(const HistoryText& history, std::optional<int> guesses_left) {
    const Situation situation{game_.parse_history(history), guesses_left};

    std::vector<std::string> guesses;
    work_.run([&] { guesses = game_.spell(prover_->guesses(situation)); });
    return guesses;
  }

  Outcome best_among(const HistoryText& history, std::optional<int> guesses_left,
                     const std::vector<std::string>& texts, Cost limit) {
    const Situation situation{game_.parse_history(history), guesses_left};
    std::vector<mastermind::Code> guesses;
    guesses.reserve(texts.size());
    for (const std::string& text : texts) {
      guesses.push_back(game_.parse(text));
    }

    mastermind::Ruling ruling;
    work_.run([&] { ruling = prover_->best_among(situation, guesses, limit); });
    if (!ruling.tree) {
      return {ruling.total, std::nullopt};
    }
    return {ruling.total, Subtree::owning(game_, std::move(*ruling.tree))};
  }

  std::optional<std::pair<Cost, Subtree>> narrowly(const HistoryText& history,
                                                   std::optional<int> guesses_left, int width) {
    const Situation situation{game_.parse_history(history), guesses_left};

    mastermind::Ruling ruling;
    work_.run([&] { ruling = prover_->narrowly(situation, width); });

    if (!ruling.tree) {
      return std::nullopt;
    }
    return std::pair(ruling.total, Subtree::owning(game_, std::move(*ruling.tree)));
  }

 private:
  Game game_;
  Interruptible work_;
  std::unique_ptr<mastermind::Prover> prover_;
};

}  // namespace

void bind_prover(py::module_& module) {
  module.attr("IMPOSSIBLE") = mastermind::impossible;

  py::class_<PolledProver>(module, "Prover")
      .def(py::init<Game, int, std::optional<std::size_t>, py::function>())
      .def("guesses", &PolledProver::guesses)
      .def("best_among", &PolledProver::best_among)
      .def("narrowly", &PolledProver::narrowly);
}

}  // namespace perflab::bindings
