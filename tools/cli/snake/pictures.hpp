// Positions and turns, for people. See snake/drawing.hpp for `cast`.
#pragma once

#include <span>
#include <string>

#include "snake/main_line.hpp"

namespace perflab::cli {

// The board, with a line about each snake below it.
std::string picture_of(const snake::Position& position, std::span<const snake::Snake> cast);

// A line for each, as in "B is out: head-to-head".
std::string eliminations_of(const snake::Step& step, std::span<const snake::Snake> cast);

// The board after each turn, as many side by side as fit 80 columns.
std::string picture_of(std::span<const snake::PlayedTurn> turns,
                       std::span<const snake::Snake> cast);

}  // namespace perflab::cli
