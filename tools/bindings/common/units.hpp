// The programs' own reading of times and sizes, for a module's arguments.
#pragma once

#include <pybind11/pybind11.h>

#include "common/quantities.hpp"

namespace perflab::bindings {

// Numbers are read as their text, so that one rule serves both.
inline void bind_quantities(pybind11::module_& module) {
  const auto text_of = [](const pybind11::object& value) {
    return pybind11::str(value).attr("encode")("utf-8", "replace").cast<std::string>();
  };
  module.def("seconds", [text_of](std::string_view name, const pybind11::object& value) {
    return parse_seconds(text_of(value), name).count();
  });
  module.def("size_in_bytes", [text_of](std::string_view name, const pybind11::object& value) {
    return parse_bytes(text_of(value), name);
  });
}

}  // namespace perflab::bindings
