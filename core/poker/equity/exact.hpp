#pragma once

#include <optional>

#include "poker/engine.hpp"
#include "poker/equity/table.hpp"

namespace perflab::poker {

// Plays every deal on every board, or gives nothing if it is stopped. Throws TooManyShowdowns.
std::optional<Equity> exact_equity(const Engine& engine, const Table& table,
                                   const RunControl& control);

}  // namespace perflab::poker
