#pragma once

#include "tetris/queues/queue_graph.hpp"
#include "tetris/queues/queue_set.hpp"
#include "tetris/search/assembler.hpp"
#include "tetris/search/runner.hpp"

namespace perflab::tetris {

// The queues that can get through the stages. Throws Stopped if the runner says so.
QueueSet builders_of(const Stages& stages, const QueueGraph& queues, bool hold, Runner& runner);

}  // namespace perflab::tetris
