#include "tetris/search/move_graph.hpp"

#include <algorithm>
#include <numeric>

namespace perflab::tetris {

MoveGraph::MoveGraph(std::vector<Move> moves, std::uint32_t start) : start_(start) {
  std::ranges::sort(moves);
  moves.erase(std::unique(moves.begin(), moves.end()), moves.end());

  const std::size_t states = std::max(start, moves.empty() ? 0 : moves.back().from) + 1;
  list_starts_.resize((states * piece_count) + 1);
  targets_.reserve(moves.size());
  for (const Move& move : moves) {
    ++list_starts_[(std::size_t{move.from} * piece_count) + index_of(move.piece) + 1];
    targets_.push_back(move.to);
  }
  std::partial_sum(list_starts_.begin(), list_starts_.end(), list_starts_.begin());
}

int MoveGraph::memo_bits() const { return std::clamp(bit_length(list_starts_.size()) + 1, 8, 20); }

}  // namespace perflab::tetris
