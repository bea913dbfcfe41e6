#pragma once

#include "snake/search/table.hpp"
#include "snake/search/tree.hpp"

namespace perflab::snake {

// All that a search needs beside its stack, so that it allocates nothing. One search may use it at
// a time, and none depends on what an earlier one has left there. Pages are taken as they are used.
struct SearchMemory {
  TranspositionTable table;
  SearchTree tree;
};

}  // namespace perflab::snake
