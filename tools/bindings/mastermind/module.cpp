// perflab._native.mastermind. Its stub describes it, and perflab.mastermind wraps it for users.
// InputError is a std::invalid_argument, which pybind11 raises as ValueError.
#include "bindings/common/units.hpp"
#include "bindings/mastermind/game.hpp"
#include "common/instruction_set.hpp"

PYBIND11_MODULE(mastermind, module) {
  using namespace perflab::bindings;

  module.doc() = "The compiled core behind perflab.mastermind.";
  perflab::bindings::bind_quantities(module);
  module.def("instruction_set", [] { return name_of(perflab::instruction_set()); });

  bind_game(module);
  bind_trees(module);
  bind_scoring(module);
  bind_solvers(module);
  bind_prover(module);
}
