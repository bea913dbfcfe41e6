#include "tetris/search/assembler.hpp"

#include <bit>

namespace perflab::tetris {

template <class Search>
void Assembler::begin(std::span<const Placement> placements, const Search& search) {
  // One tiling mostly starts as the one before did.
  const std::size_t unchanged =
      std::ranges::mismatch(placements_, placements).in1 - placements_.begin();
  placements_.resize(placements.size());
  for (Subset& subset : of_piece_) {
    subset &= (1U << unchanged) - 1;
  }
  for (std::size_t index = unchanged; index < placements.size(); ++index) {
    placements_[index] = placements[index];
    of_piece_[index_of(placements[index].piece)] |= 1U << index;
  }

  seen_.clear();
  const Subset all = (1U << placements.size()) - 1;
  if (is_narrow(start_.board)) {
    narrow_layout_.lay_out(placements_, unchanged);
    search(narrow_layout_, narrow_layout_.filled_of(low_word(start_.board)), all);
  } else {
    wide_layout_.lay_out(placements_, unchanged);
    search(wide_layout_, wide_layout_.filled_of(start_.board), all);
  }
}

PieceSet Assembler::saves(std::span<const Placement> placements, const QueueGraph& orders,
                          PieceSet possible) {
  missing_saves_ = possible;
  takes_any_save_ = false;
  find_orders(placements, orders);
  return possible & ~missing_saves_;
}

std::vector<Placement> Assembler::order(std::span<const Placement> placements,
                                        const QueueGraph& orders) {
  missing_saves_ = every_piece | no_save;
  takes_any_save_ = true;
  find_orders(placements, orders);
  return {last_first_.rbegin(), last_first_.rend()};
}

const Stages& Assembler::stages(std::span<const Placement> placements) {
  stages_.boards.clear();
  stages_.moves.clear();
  begin(placements,
        [this](const auto& layout, auto filled, Subset all) { stage_of(layout, filled, all); });
  return stages_;
}

void Assembler::find_orders(std::span<const Placement> placements, const QueueGraph& orders) {
  orders_ = &orders;
  last_first_.clear();
  begin(placements, [this](const auto& layout, auto filled, Subset all) {
    find_orders(layout, filled, all, orders_->root(), 0);
  });
}

// Returns true once there is nothing more to look for.
template <class Word>
bool Assembler::find_orders(const Layout<Word>& layout, Word filled, Subset left,
                            QueueGraph::NodeId node, int played) {
  const QueueGraph::Node& own = (*orders_)[node];
  if (left == 0) {
    missing_saves_ &= ~own.saves;
    return takes_any_save_ || missing_saves_ == 0;
  }

  // A piece after which no order has a missing save can add nothing. Negating 1 sets every bit, so
  // the mask needs no branch.
  Subset candidates = 0;
  for (int piece = 0; piece < piece_count; ++piece) {
    const bool is_useful = ((*orders_)[own.next[piece]].saves & missing_saves_) != 0;
    candidates |= of_piece_[piece] & -static_cast<Subset>(is_useful);
  }

  // Most tilings fail within a few pieces, before any stage could come up twice.
  const bool remembers = played >= 3;
  const auto go_on = [&](int index, const Layout<Word>& next_layout, Word next_filled) {
    const Subset rest = left ^ (1U << index);
    const QueueGraph::NodeId next = own.next[index_of(placements_[index].piece)];
    const bool is_new = !remembers || seen_.add((std::uint64_t{next} << 32) | rest).second;
    const bool is_done = is_new && find_orders(next_layout, next_filled, rest, next, played + 1);
    if (is_done) {
      last_first_.push_back(placements_[index]);
    }
    return is_done;
  };
  return layout.any_move(filled, candidates & left, left, go_on);
}

template <class Word>
std::uint32_t Assembler::stage_of(const Layout<Word>& layout, Word filled, Subset left) {
  if (const std::uint32_t* known = seen_.find(left)) {
    return *known;
  }

  std::array<Move, most_pieces> moves;
  std::size_t count = 0;
  layout.any_move(
      filled, left, left, [&](int index, const Layout<Word>& next_layout, Word next_filled) {
        const std::uint32_t next = stage_of(next_layout, next_filled, left ^ (1U << index));
        moves[count] = {0, placements_[index].piece, next};
        count += next == dead_end ? 0 : 1;
        return false;
      });

  const std::uint32_t stage = count == 0 && left != 0 ? dead_end : stages_.boards.size();
  if (stage != dead_end) {
    stages_.boards.push_back(layout.board_of(filled));
  }
  for (const Move& move : std::span(moves).first(count)) {
    stages_.moves.push_back({stage, move.piece, move.to});
  }
  seen_.add(left, stage);
  return stage;
}

}  // namespace perflab::tetris
