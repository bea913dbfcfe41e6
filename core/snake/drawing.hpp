#pragma once

#include <span>
#include <string>
#include <vector>

#include "snake/position.hpp"

namespace perflab::snake {

// A board as rows of text, top first, with two characters for each square. A head is its snake's
// letter, and each other segment an arrow to the one before it. `*` is food and `:` a hazard.
//
// A snake's letter follows from its place in `cast`, so that it lasts while others are eliminated.
std::vector<std::string> draw_board(const Position& position, std::span<const Snake> cast,
                                    bool in_color = false);

// 'A' for the first of the cast.
char letter_of(const Snake& snake, std::span<const Snake> cast);

}  // namespace perflab::snake
