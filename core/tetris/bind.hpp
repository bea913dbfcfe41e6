// Makes the engine of a configuration. Only generated sources include this file.
#pragma once

#include <concepts>

#include "tetris/engine.hpp"

namespace perflab::tetris {

template <class Slots>
concept Configuration = requires {
  { Slots::move_search } -> std::convertible_to<MoveSearch>;
  { Slots::wall_pruning } -> std::convertible_to<bool>;
  { Slots::board_memo } -> std::convertible_to<bool>;
  { Slots::shared_queues } -> std::convertible_to<bool>;
  { Slots::tiling_first } -> std::convertible_to<bool>;
  { Slots::beam_first } -> std::convertible_to<bool>;
  { Slots::shared_solutions } -> std::convertible_to<bool>;
};

template <Configuration Slots>
Engine bind() {
  return {.move_search = Slots::move_search,
          .wall_pruning = Slots::wall_pruning,
          .board_memo = Slots::board_memo,
          .shared_queues = Slots::shared_queues,
          .tiling_first = Slots::tiling_first,
          .beam_first = Slots::beam_first,
          .shared_solutions = Slots::shared_solutions};
}

}  // namespace perflab::tetris
