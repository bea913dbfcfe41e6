// Walking, replaying, reading and writing strategies.
#include <filesystem>

#include "bindings/mastermind/game.hpp"
#include "common/error.hpp"
#include "common/files.hpp"
#include "mastermind/formats/formats.hpp"
#include "mastermind/heuristic/problem.hpp"
#include "mastermind/strategy_json.hpp"
#include "mastermind/verify.hpp"

namespace perflab::bindings {
namespace {

using mastermind::StrategyNode;

std::vector<std::pair<ReplyPair, Subtree>> branches_of(const Subtree& tree) {
  std::vector<std::pair<ReplyPair, Subtree>> branches;
  for (const StrategyNode& branch : tree.node->next) {
    const mastermind::Reply reply = mastermind::reply_of(branch.reached_by);
    branches.push_back({{reply.black, reply.white}, {tree.game, {tree.node, &branch}}});
  }
  return branches;
}

std::vector<std::uint64_t> replay(const Subtree& tree, const HistoryText& history) {
  // A replay from the start ends with the tree, but one in mid-game looks at every code.
  if (!history.empty()) {
    validate_for_heuristics(tree.game.rules);
  }

  const mastermind::Verdict verdict =
      verify(tree.copy(), tree.game.alphabet, tree.game.parse_history(history));
  if (!verdict.valid()) {
    throw InputError("the strategy is not valid: " + verdict.fault);
  }
  return verdict.summary.games_by_length;
}

void save(const Subtree& tree, const std::string& path) {
  const mastermind::StrategyFormat format = mastermind::format_of_name(path);
  write_file(path, write_strategy(tree.copy(), tree.game.alphabet, format));
}

// The game, if one is given, replaces that of the text.
std::pair<Subtree, std::vector<std::string>> read_tree(const std::string& text,
                                                       const std::optional<Game>& game) {
  mastermind::GameHints hints;
  if (game) {
    hints = {.colors = game->rules.colors,
             .alphabet = game->alphabet,
             .repeats = game->rules.repeats,
             .leading_zero = game->rules.leading_zero};
  }

  mastermind::Reading reading = mastermind::read_strategy(text, hints);
  const Game own{.rules = reading.stored.strategy.rules, .alphabet = reading.stored.alphabet};
  if (game && size_name(game->rules) != size_name(own.rules)) {
    throw InputError("the strategy is for the game " + size_name(own.rules) + ", not " +
                     size_name(game->rules) + "; leave out the rules");
  }
  return {Subtree::owning(game.value_or(own), std::move(reading.stored.strategy.root)),
          reading.warnings};
}

}  // namespace

Subtree Subtree::owning(const Game& game, StrategyNode root) {
  return {.game = game, .node = std::make_shared<const StrategyNode>(std::move(root))};
}

void bind_trees(py::module_& module) {
  const py::call_guard<py::gil_scoped_release> without_gil;

  py::class_<Subtree>(module, "Tree")
      .def_readonly("game", &Subtree::game)
      .def("guess", [](const Subtree& tree) { return tree.game.alphabet.spell(tree.node->guess); })
      .def("branches", &branches_of)
      .def("replay", &replay, without_gil)
      .def("save", &save, without_gil)
      .def(
          "to_json", [](const Subtree& tree) { return to_json(tree.copy(), tree.game.alphabet); },
          without_gil);

  module.def("read_tree", &read_tree, without_gil);
  module.def("read_file", [](const std::string& path) {
    return py::bytes(read_text_file(path, mastermind::max_strategy_bytes));
  });
  module.def("check_destination", [](const std::string& path) {
    mastermind::format_of_name(path);
    check_writable(path);
  });
}

}  // namespace perflab::bindings
