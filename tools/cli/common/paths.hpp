#pragma once

#include <filesystem>
#include <string>

namespace perflab::cli {

// Neither needs to exist.
inline bool is_same_file(const std::string& one, const std::string& other) {
  const auto resolved = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  return resolved(one) == resolved(other);
}

}  // namespace perflab::cli
