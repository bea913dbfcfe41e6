#pragma once

#include <cstddef>
#include <span>

#include "poker/cards.hpp"

namespace perflab::poker {

// The index of the first mask that fails is_hand(), or else the number of masks.
std::size_t find_non_hand(std::span<const CardSet> masks);

namespace plain {
std::size_t find_non_hand(std::span<const CardSet> masks);
}  // namespace plain

}  // namespace perflab::poker
