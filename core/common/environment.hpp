#pragma once

#include <cstdlib>
#include <string>

namespace perflab {

// Empty if it is not set.
inline std::string environment_variable(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): we set none
  return value == nullptr ? "" : value;
}

}  // namespace perflab
