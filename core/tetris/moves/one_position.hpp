#pragma once

#include "tetris/movement.hpp"
#include "tetris/moves/spots.hpp"

namespace perflab::tetris {

// Tries every step from one position after another. It takes any kick table.
Spots<Wide> spots_one_by_one(const Movement& movement, Wide board, Piece piece);

}  // namespace perflab::tetris
