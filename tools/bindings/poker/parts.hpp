#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace perflab::bindings {

namespace py = pybind11;

void bind_hands(py::module_& module);
void bind_equity(py::module_& module);

}  // namespace perflab::bindings
