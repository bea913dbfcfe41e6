#include "tetris/search/forward_paths.hpp"

namespace perflab::tetris {
namespace {

// Forgetting them costs only time.
constexpr std::size_t most_followed = 1 << 20;

template <class Visit>
void for_each_placement(const Puzzle& puzzle, const Stack& stack, QueueGraph::NodeId node,
                        const Visit& visit) {
  for (const Piece piece : all_pieces) {
    if (!contains(puzzle.orders[node].pieces, piece)) {
      continue;
    }

    const Spots<Wide> spots = puzzle.mover.spots(stack.board, piece);
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
      for (Wide left = spots[orientation]; left != 0; left &= left - 1) {
        const int position = lowest_bit(left);
        visit(stack.placement_at(piece, orientation, {position % width, position / width}));
      }
    }
  }
}

}  // namespace

std::vector<Placement> first_placements(const Puzzle& puzzle) {
  std::vector<Placement> placements;
  for_each_placement(puzzle, puzzle.start, puzzle.orders.root(),
                     [&](const Placement& placement) { placements.push_back(placement); });
  return placements;
}

ForwardPaths::ForwardPaths(const Engine& engine, const Puzzle& puzzle, TaskRunner& runner)
    : engine_(engine),
      puzzle_(puzzle),
      poller_(runner),
      assembler_(puzzle.mover, puzzle.start),
      memo_(engine.board_memo ? memo_bits_for(puzzle.pieces) : 0) {}

SolutionList ForwardPaths::starting_with(const Placement& first) {
  followed_.clear();
  found_.clear();
  place(puzzle_.start, puzzle_.orders.root(), first);

  SolutionList solutions(puzzle_.height);
  for (const Placements& placements : found_) {
    if (assembler_.order(placements, puzzle_.orders).front() == first) {
      const PieceSet saves = assembler_.saves(placements, puzzle_.orders, every_piece | no_save);
      solutions.add({placements, saves});
    }
  }
  return solutions;
}

bool ForwardPaths::place(const Stack& stack, QueueGraph::NodeId node, const Placement& placement) {
  const Stack after = stack.after(placement);
  if (engine_.wall_pruning && is_split_unevenly(after.board)) {
    return false;
  }

  placed_.push_back(placement);
  const bool clears = go_on(after, puzzle_.orders[node].next[index_of(placement.piece)]);
  placed_.pop_back();
  return clears;
}

bool ForwardPaths::go_on(const Stack& stack, QueueGraph::NodeId node) {
  if (stack.board == 0) {
    found_.insert(sorted_placements());
    return true;
  }

  // A board that cannot be cleared has no solutions, and the same placements at the same node lead
  // only to those that were found before.
  const Memo<Wide>::Known known = memo_.find(stack.board, node);
  if (known.examined != 0 && (known.won == 0 || followed_.contains({node, sorted_placements()}))) {
    return known.won != 0;
  }

  poller_.step();
  bool clears = false;
  for_each_placement(puzzle_, stack, node,
                     [&](const Placement& placement) { clears |= place(stack, node, placement); });

  memo_.store(stack.board, node, {.examined = 1, .won = clears ? 1U : 0U});
  if (clears && engine_.board_memo) {
    if (followed_.size() == most_followed) {
      followed_.clear();
    }
    followed_.emplace(node, sorted_placements());
  }
  return clears;
}

ForwardPaths::Placements ForwardPaths::sorted_placements() const {
  Placements sorted = placed_;
  std::ranges::sort(sorted);
  return sorted;
}

}  // namespace perflab::tetris
