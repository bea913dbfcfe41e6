// The two ways to an equity: every showdown, or a sample.
#pragma once

#include <optional>
#include "poker/engine.hpp"
#include "poker/equity/table.hpp"

namespace perflab::poker {

// Plays every deal on every board, or gives nothing if it is stopped. Throws TooManyShowdowns.
std::optional<Equity> exact_equity(const Engine& engine, const Table& table,
                                   const RunControl& control);

inline constexpr std::uint64_t most_samples = 1'000'000'000'000'000;

// Draws the effort's samples. Without a number, it draws what a fraction of a second gives.
Equity sample_equity(const Engine& engine, const Table& table, const Effort& effort,
                     const RunControl& control);

}  // namespace perflab::poker
