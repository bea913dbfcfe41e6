// What hold does to queues. The first piece counts as held already. At each step, either the next
// piece is played, or the held one, and then the next is held. Once the queue has run out, the
// held piece may be played.
#pragma once

#include "tetris/queues/queue_graph.hpp"

namespace perflab::tetris {

// The orders in which the queues can play this many pieces. An order's saves are the pieces that
// can be in hold at its end. Throws InputError if the queues are shorter.
QueueGraph hold(const QueueGraph& queues, int pieces);

// The same orders without their saves.
QueueGraph without_saves(const QueueGraph& orders);

// The queues that can be played in one of the orders. With a save, they are one piece longer.
QueueGraph unhold(const QueueGraph& orders, bool with_save);

}  // namespace perflab::tetris
