#pragma once

#include "common/task_runner.hpp"
#include "tetris/queues/queue_graph.hpp"
#include "tetris/queues/queue_set.hpp"
#include "tetris/search/assembler.hpp"

namespace perflab::tetris {

// The queues that can get through the stages. Throws Stopped if the runner says so.
QueueSet builders_of(const Stages& stages, const QueueGraph& queues, bool hold, TaskRunner& runner);

}  // namespace perflab::tetris
