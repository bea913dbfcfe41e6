#pragma once

#include "tetris/queues/pattern.hpp"

namespace perflab::tetris {

// Every order of the pieces of each queue. Throws InputError if that takes too long a pattern.
Pattern in_any_order(const Pattern& pattern);

}  // namespace perflab::tetris
