// perflab._native.tetris. Its stub describes it, and perflab.tetris wraps it for users.
// InputError is a std::invalid_argument, which pybind11 raises as ValueError.
#include "bindings/common/interruptible.hpp"
#include "bindings/common/units.hpp"
#include "bindings/tetris/parts.hpp"

namespace perflab::bindings {

void TetrisControl::run(const std::function<void(const RunControl&)>& work) const {
  RunControl control = control_from_arguments(threads, time_limit, checkpoint);
  control.on_progress = [this](const Progress& now) { on_progress(now.share); };
  control.on_warning = [this](const std::string& cause) { on_warning(py::bytes(cause)); };

  Interruptible interruptible(control);
  interruptible.run([&] { work(interruptible.control()); });
}

}  // namespace perflab::bindings

PYBIND11_MODULE(tetris, module) {
  module.doc() = "The compiled core behind perflab.tetris.";
  perflab::bindings::bind_quantities(module);

  perflab::bindings::bind_solutions(module);
  perflab::bindings::bind_searches(module);
  perflab::bindings::bind_texts(module);
}
