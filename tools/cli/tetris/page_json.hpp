// A fumen's pages as JSON. What the one function writes, the other reads.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tetris/fumen/fumen.hpp"

namespace perflab::cli {

nlohmann::ordered_json pages_json(const std::vector<tetris::Page>& pages);

// Takes a list of pages, or an object with one under "pages". Throws InputError.
std::vector<tetris::Page> pages_in_json(const std::string& text);

}  // namespace perflab::cli
