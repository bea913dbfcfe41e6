// Makes the engine of a configuration. Only generated sources include this file.
#pragma once

#include <concepts>

#include "poker/engine.hpp"

namespace perflab::poker {

template <class Slots>
concept Configuration = requires {
  { Slots::evaluator() } -> std::same_as<Evaluator>;
  { Slots::showdown } -> std::convertible_to<ShowdownPlayer>;
  { Slots::suit_symmetry } -> std::convertible_to<bool>;
  { Slots::last_player } -> std::convertible_to<LastPlayer>;
  { Slots::flush_classes } -> std::convertible_to<bool>;
  { Slots::reuse_ranks } -> std::convertible_to<bool>;
};

template <Configuration Slots>
Engine bind() {
  return {.evaluator = Slots::evaluator(),
          .showdown = Slots::showdown,
          .suit_symmetry = Slots::suit_symmetry,
          .last_player = Slots::last_player,
          .flush_classes = Slots::flush_classes,
          .reuses_ranks = Slots::reuse_ranks};
}

}  // namespace perflab::poker
