#include "tetris/search/builders.hpp"

#include "tetris/search/queue_walk.hpp"

namespace perflab::tetris {

QueueSet builders_of(const Stages& stages, const QueueGraph& queues, bool hold,
                     TaskRunner& runner) {
  QueueSet builders{std::vector<std::uint64_t>(QueueSet::words_for(queues.count()))};
  if (stages.boards.empty()) {
    return builders;
  }

  const MoveGraph moves(stages.moves, stages.boards.size() - 1);
  QueueWalk walk(moves, queues, hold, moves.memo_bits(), runner);
  for (std::size_t word = 0; word < builders.words.size(); ++word) {
    builders.words[word] = walk.winners(word);
  }
  return builders;
}

}  // namespace perflab::tetris
