#pragma once

#include <functional>

#include "poker/equity/table.hpp"

namespace perflab::poker {

// Five different faces, each in any suit.
inline constexpr int largest_flush_class = 1024;

using BoardVisit = std::function<void(CardSet board, int class_size)>;

// For a table at which each seat has one hand: visits one way to complete the board from each class
// of those that give every hand the same rank, with the size of the class.
//
// At most one suit has enough cards on a board to give anyone a flush. A class is the board's faces
// and, if there is such a suit, its cards in that suit.
void for_each_flush_class(const Table& table, const BoardVisit& visit);

}  // namespace perflab::poker
