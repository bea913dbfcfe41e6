#pragma once

#include "tetris/movement.hpp"
#include "tetris/moves/spots.hpp"

namespace perflab::tetris {

// By piece, a flood whose shapes and kicks are constants.
using CompiledFloods = std::array<Spots<Narrow> (*)(Narrow board), piece_count>;

// Those of the movement, or null if its kicks are not among the games' own.
const CompiledFloods* compiled_floods(const Movement& movement);

}  // namespace perflab::tetris
