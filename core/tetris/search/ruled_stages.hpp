#pragma once

#include "common/monitor.hpp"
#include "tetris/cover_rules.hpp"
#include "tetris/search/assembler.hpp"

namespace perflab::tetris {

// As Assembler::stages, but only of the ways that the rules allow. A stage is then the pieces that
// are placed together with what the rules remember of them, so two stages may have the same board.
Stages ruled_stages(std::span<const Placement> placements, const Stack& start,
                    const Movement& movement, const CoverRules& rules, StopPoller& poller);

}  // namespace perflab::tetris
