// perflab._native.tetris. Its stub describes it, and perflab.tetris wraps it for users.
// InputError is a std::invalid_argument, which pybind11 raises as ValueError.
#include "bindings/common/interruptible.hpp"
#include "bindings/common/mailbox.hpp"
#include "bindings/tetris/parts.hpp"
#include "tetris/search/runner.hpp"

namespace perflab::bindings {

void TetrisEffort::run(const std::function<void(const tetris::Effort&)>& work) const {
  std::atomic<bool> must_stop;
  Mailbox<double> progress;
  Mailbox<std::string> warning;
  const tetris::Effort effort{
      .threads = threads,
      .time_limit = time_limit,
      .checkpoint = checkpoint,
      .on_progress = [&](double share, std::string_view /*what*/) { progress.post(share); },
      .on_warning = [&](const std::string& cause) { warning.post(cause); },
      .should_stop = [&] { return must_stop.load(); }};

  const auto deliver = [&] {
    if (const std::optional<std::string> cause = warning.collect()) {
      on_warning(py::bytes(*cause));
    }
    if (const std::optional<double> share = progress.collect()) {
      on_progress(*share);
    }
  };

  try {
    run_interruptibly([&] { work(effort); }, must_stop, deliver);
  } catch (const tetris::Stopped&) {
    PyErr_SetString(PyExc_TimeoutError, "the time limit came before any result");
    throw py::error_already_set();
  }
  deliver();
}

}  // namespace perflab::bindings

PYBIND11_MODULE(tetris, module) {
  module.doc() = "The compiled core behind perflab.tetris.";

  perflab::bindings::bind_solutions(module);
  perflab::bindings::bind_searches(module);
  perflab::bindings::bind_texts(module);
}
