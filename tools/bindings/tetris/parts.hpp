#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <functional>
#include <optional>
#include <string>

#include "tetris/problem.hpp"

namespace perflab::bindings {

namespace py = pybind11;

// Python sets its fields one by one.
struct TetrisControl {
  int threads = all_cores;
  std::optional<double> time_limit;
  std::optional<std::string> checkpoint;
  py::object on_progress;
  py::object on_warning;

  // Does the work without the GIL. Ctrl-C raises KeyboardInterrupt, once the work has saved its
  // checkpoint. Work that the time limit ends without a result raises TimeoutError.
  void run(const std::function<void(const RunControl&)>& work) const;
};

void bind_searches(py::module_& module);
void bind_solutions(py::module_& module);
void bind_texts(py::module_& module);

}  // namespace perflab::bindings
