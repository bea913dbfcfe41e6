#include "tetris/search/known_wins.hpp"

#include <algorithm>

namespace perflab::tetris {
namespace {

// Calls `visit` with each word that has some of these queues, and their bits, until it is told
// false.
template <class Visit>
bool all_words_of(std::uint64_t first, std::uint64_t count, const Visit& visit) {
  while (count > 0) {
    const std::uint64_t offset = first % QueueSet::word_size;
    const std::uint64_t own = std::min(count, QueueSet::word_size - offset);
    if (!visit(first / QueueSet::word_size, (~std::uint64_t{0} >> (QueueSet::word_size - own))
                                                << offset)) {
      return false;
    }
    first += own;
    count -= own;
  }
  return true;
}

}  // namespace

// Walks down the queues' starts, with every way in which each can have begun the solution.
class KnownWins::Marker {
 public:
  Marker(KnownWins& wins, const Stages& stages, std::uint64_t first_queue, StopPoller& poller)
      : wins_(wins),
        queues_(wins.puzzle_.queues),
        moves_(stages.moves, stages.boards.size() - 1),
        first_queue_(first_queue),
        poller_(poller),
        ways_(queues_.length() + 1) {}

  void run() {
    ways_[0] = {{static_cast<std::uint32_t>(moves_.start()), nothing_held}};
    walk(queues_.root(), 0, 0);
  }

 private:
  static constexpr std::uint32_t nothing_held = piece_count;

  struct Way {
    std::uint32_t stage;
    std::uint32_t held;

    bool operator==(const Way&) const = default;
  };

  void walk(QueueGraph::NodeId id, std::uint64_t first, std::size_t drawn) {
    poller_.step();
    const QueueGraph::Node& node = queues_[id];
    if (std::ranges::any_of(ways_[drawn], [this](Way way) { return is_won(way); })) {
      wins_.add_all(first, node.count);
      return;
    }

    for (unsigned left = node.pieces; left != 0; left &= left - 1) {
      const int piece = std::countr_zero(left);
      const std::uint64_t count = queues_[node.next[piece]].count;
      if (first + count > first_queue_ && !wins_.has_all(first, count) && draw(piece, drawn)) {
        walk(node.next[piece], first, drawn + 1);
      }
      first += count;
    }
  }

  // The held piece can be played whatever comes next, and also when nothing does.
  bool is_won(Way way) const {
    return way.stage == 0 ||
           (way.held != nothing_held &&
            moves_.any_move(way.stage, all_pieces[way.held], [](auto next) { return next == 0; }));
  }

  // Tells whether any way goes on.
  bool draw(std::uint32_t piece, std::size_t drawn) {
    std::vector<Way>& next = ways_[drawn + 1];
    next.clear();
    const auto play = [&](std::uint32_t stage, std::uint32_t played, std::uint32_t held) {
      moves_.any_move(stage, all_pieces[played], [&](std::uint32_t after) {
        if (std::ranges::find(next, Way{after, held}) == next.end()) {
          next.push_back({after, held});
        }
        return false;
      });
    };

    for (const Way way : ways_[drawn]) {
      if (drawn == 0 && wins_.puzzle_.problem.play.hold) {
        next.push_back({way.stage, piece});
        continue;
      }
      play(way.stage, piece, way.held);
      if (way.held != nothing_held) {
        play(way.stage, way.held, piece);
      }
    }
    return !next.empty();
  }

  KnownWins& wins_;
  const QueueGraph& queues_;
  MoveGraph moves_;
  std::uint64_t first_queue_;
  StopPoller& poller_;
  std::vector<std::vector<Way>> ways_;  // By the pieces drawn.
};

void KnownWins::add(const Stages& stages, std::uint64_t first_queue, StopPoller& poller) {
  if (!stages.boards.empty()) {
    Marker(*this, stages, first_queue, poller).run();
  }
}

bool KnownWins::has_all(std::uint64_t first, std::uint64_t count) const {
  return all_words_of(first, count, [this](std::uint64_t index, std::uint64_t bits) {
    return (word(index) & bits) == bits;
  });
}

void KnownWins::add_all(std::uint64_t first, std::uint64_t count) {
  all_words_of(first, count, [this](std::uint64_t index, std::uint64_t bits) {
    words_[index].fetch_or(bits, std::memory_order_relaxed);
    return true;
  });
}

}  // namespace perflab::tetris
