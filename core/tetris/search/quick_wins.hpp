// Decides queues by a beam search for each, and by the solutions that those have found.
#pragma once

#include "tetris/search/beam.hpp"
#include "tetris/search/known_wins.hpp"

namespace perflab::tetris {

// One serves one thread.
template <class Word>
class QuickWins {
 public:
  // With `shares_solutions`, a solution is credited to every queue that can build it.
  QuickWins(const Puzzle& puzzle, KnownWins& known, bool shares_solutions, Monitor& monitor)
      : puzzle_(puzzle),
        known_(known),
        shares_solutions_(shares_solutions),
        poller_(monitor),
        beam_(puzzle, monitor),
        assembler_(puzzle.mover, puzzle.start) {}

  // Some of the asked queues of a word that win. It gives up at the first for which it finds
  // nothing.
  std::uint64_t winners(std::uint64_t word, std::uint64_t asked) {
    std::uint64_t won = known_.word(word) & asked;
    while (won != asked) {
      const int bit = std::countr_zero(asked ^ won);
      if (!wins((word * QueueSet::word_size) + bit)) {
        break;
      }
      won |= (std::uint64_t{1} << bit) | (known_.word(word) & asked);
    }
    return won;
  }

  std::uint64_t boards_played() const { return beam_.boards_played(); }

 private:
  // Most queues need only the narrowest beam. The widest takes about a tenth of a second.
  static constexpr std::size_t narrowest_beam = 16;
  static constexpr std::size_t widest_beam = 16'384;

  bool wins(std::uint64_t number) {
    const std::string queue = puzzle_.queues.queue_at(number);

    for (std::size_t beam_width = narrowest_beam; beam_width <= widest_beam; beam_width *= 4) {
      const std::vector<Placement> clear = beam_.solve(queue, beam_width);
      if (shares_solutions_ && !clear.empty()) {
        known_.add(assembler_.stages(clear), number, poller_);
      }
      if (!clear.empty() || !beam_.was_cut()) {
        return !clear.empty();
      }
    }
    return false;
  }

  const Puzzle& puzzle_;
  KnownWins& known_;
  bool shares_solutions_;
  StopPoller poller_;
  Beam<Word> beam_;
  Assembler assembler_;
};

}  // namespace perflab::tetris
