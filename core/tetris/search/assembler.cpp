#include "tetris/search/assembler.hpp"

#include <bit>

namespace perflab::tetris {
namespace {

// Most placements hang in the air or can be dropped, which spares the search for their moves.
template <class Word>
bool can_lock(const Mover& mover, const Stack& stack, const Placement& placement) {
  const Shape& shape = placement.shape();
  const int position = bit_at(placement.x, stack.y_of(placement.first_row()));
  const auto board = static_cast<Word>(stack.board);
  const Word cells = Word{shape.mask} << position;

  const bool rests = position < width || ((cells >> width) & ~board) != 0;
  if (!rests) {
    return false;
  }

  const Word filled = rows_below<Word>(row_counts[stack.rows]) & ~board;
  if (((static_cast<Word>(shape.shadow) << position) & filled) == 0) {
    return true;
  }
  return ((mover.spots(board, placement.piece)[placement.orientation] >> position) & 1) != 0;
}

Stack after(const Stack& stack, const Placement& placement) {
  return is_narrow(stack.board) ? stack.after<Narrow>(placement) : stack.after<Wide>(placement);
}

}  // namespace

PieceSet Assembler::saves(std::span<const Placement> placements, const QueueGraph& orders,
                          PieceSet possible) {
  begin(placements);
  orders_ = &orders;
  missing_saves_ = possible;
  takes_any_save_ = false;

  find_orders(start_, (1U << placements.size()) - 1, orders.root());
  return possible & ~missing_saves_;
}

std::vector<Placement> Assembler::order(std::span<const Placement> placements,
                                        const QueueGraph& orders) {
  begin(placements);
  orders_ = &orders;
  missing_saves_ = every_piece | no_save;
  takes_any_save_ = true;

  find_orders(start_, (1U << placements.size()) - 1, orders.root());
  return {last_first_.rbegin(), last_first_.rend()};
}

const Stages& Assembler::stages(std::span<const Placement> placements) {
  begin(placements);
  stages_.boards.clear();
  stages_.moves.clear();

  stage_of(start_, (1U << placements.size()) - 1);
  return stages_;
}

void Assembler::begin(std::span<const Placement> placements) {
  placements_ = placements;
  seen_.clear();
  last_first_.clear();

  of_piece_.fill(0);
  for (std::size_t index = 0; index < placements.size(); ++index) {
    of_piece_[index_of(placements[index].piece)] |= 1U << index;
  }
}

// Returns true once there is nothing more to look for.
bool Assembler::find_orders(const Stack& stack, Subset left, QueueGraph::NodeId node) {
  const QueueGraph::Node& own = (*orders_)[node];
  if (left == 0) {
    missing_saves_ &= ~own.saves;
    return takes_any_save_ || missing_saves_ == 0;
  }

  Subset candidates = 0;
  for (unsigned pieces = own.pieces; pieces != 0; pieces &= pieces - 1) {
    const int piece = std::countr_zero(pieces);
    candidates |= ((*orders_)[own.next[piece]].saves & missing_saves_) != 0 ? of_piece_[piece] : 0;
  }

  for (candidates &= left; candidates != 0; candidates &= candidates - 1) {
    const Placement& placement = placements_[std::countr_zero(candidates)];
    if (!can_play(stack, placement)) {
      continue;
    }

    const Subset rest = left ^ (candidates & -candidates);
    const QueueGraph::NodeId next = own.next[index_of(placement.piece)];
    if (seen_.add((std::uint64_t{next} << 32) | rest).second &&
        find_orders(after(stack, placement), rest, next)) {
      last_first_.push_back(placement);
      return true;
    }
  }
  return false;
}

std::uint32_t Assembler::stage_of(const Stack& stack, Subset left) {
  if (const std::uint32_t* known = seen_.find(left)) {
    return *known;
  }

  std::array<Move, most_pieces> moves;
  std::size_t count = 0;
  for (Subset candidates = left; candidates != 0; candidates &= candidates - 1) {
    const Placement& placement = placements_[std::countr_zero(candidates)];
    if (can_play(stack, placement)) {
      const std::uint32_t next = stage_of(after(stack, placement), left ^ (candidates & -candidates));
      moves[count] = {0, placement.piece, next};
      count += next == dead_end ? 0 : 1;
    }
  }

  const std::uint32_t stage = count == 0 && left != 0 ? dead_end : stages_.boards.size();
  if (stage != dead_end) {
    stages_.boards.push_back(stack.board);
  }
  for (const Move& move : std::span(moves).first(count)) {
    stages_.moves.push_back({stage, move.piece, move.to});
  }
  seen_.add(left, stage);
  return stage;
}

bool Assembler::can_play(const Stack& stack, const Placement& placement) const {
  if ((placement.gaps() & stack.rows) != 0) {
    return false;
  }
  return is_narrow(stack.board) ? can_lock<Narrow>(*mover_, stack, placement)
                                : can_lock<Wide>(*mover_, stack, placement);
}

}  // namespace perflab::tetris
