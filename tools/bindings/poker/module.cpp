// perflab._native.poker. Its stub describes it, and perflab.poker wraps it for users.
// InputError is a std::invalid_argument, which pybind11 raises as ValueError.
#include "bindings/common/units.hpp"
#include "bindings/poker/parts.hpp"
#include "common/instruction_set.hpp"

PYBIND11_MODULE(poker, module) {
  module.doc() = "The compiled core behind perflab.poker.";
  perflab::bindings::bind_quantities(module);
  module.def("instruction_set", [] { return name_of(perflab::instruction_set()); });

  perflab::bindings::bind_hands(module);
  perflab::bindings::bind_equity(module);
}
