#pragma once

#include <string>
#include <vector>

namespace perflab::cli {

using Cells = std::vector<std::string>;

// A line for each row. The first column is aligned to the left, and the others to the right.
std::string in_columns(const std::vector<Cells>& rows);

}  // namespace perflab::cli
