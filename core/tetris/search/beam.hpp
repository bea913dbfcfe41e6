// Looks for one perfect clear of one queue, and may miss it.
//
// An open field has thousands for most queues, but a depth-first search can spend long under one
// poor first move. This one plays a piece on all its boards, and keeps only the tidiest results.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

#include "common/flat_map.hpp"
#include "common/monitor.hpp"
#include "tetris/puzzle.hpp"

namespace perflab::tetris {

template <class Word>
class Beam {
 public:
  Beam(const Puzzle& puzzle, Monitor& monitor) : puzzle_(puzzle), poller_(monitor) {}

  // Keeps up to `beam_width` boards after each piece. Returns the placements of a clear, or none.
  std::vector<Placement> solve(std::string_view queue, std::size_t beam_width) {
    const bool holds = puzzle_.problem.play.hold;
    kept_.assign(1, {.board = static_cast<Word>(puzzle_.start.board),
                     .held = holds ? piece_at(queue, 0) : no_piece});
    was_cut_ = false;

    std::size_t first = 0;
    for (std::size_t place = holds ? 1 : 0, played = 0; std::cmp_less(played, puzzle_.pieces);
         ++place, ++played) {
      candidates_.clear();
      for (const std::size_t end = kept_.size(); first < end; ++first) {
        play_on(first, piece_at(queue, place));
      }
      keep_tidiest(beam_width);
    }

    return first < kept_.size() ? placements_to(first) : std::vector<Placement>();
  }

  // If the last search dropped no board, then it has missed nothing.
  bool was_cut() const { return was_cut_; }

  std::uint64_t boards_played() const { return poller_.steps(); }

 private:
  static constexpr std::uint8_t no_piece = piece_count;
  static constexpr int grades = 256;

  // A board, and the move that led to it.
  struct Entry {
    Word board = 0;
    std::uint32_t parent = 0;
    std::uint8_t held = 0;
    Piece piece = Piece::T;
    std::uint8_t position = 0;
    std::uint8_t orientation = 0;
    std::uint8_t untidiness = 0;
  };

  static std::uint8_t piece_at(std::string_view queue, std::size_t place) {
    return place < queue.size() ? static_cast<std::uint8_t>(piece_letters.find(queue[place]))
                                : no_piece;
  }

  // The edge of the open cells, which is short where they lie together. Under a hard drop, a cell
  // with a roof must also wait for a clear.
  std::uint8_t untidiness_of(Word board) const {
    const Word left_edges = board & ~((board << 1) & ~in_every_row<Word>(1));
    const Word lower_edges = board & ~(board << width);
    const int roofed = is_hard_drop_ ? cell_count(board & (filled_cells(board) >> width)) : 0;
    return static_cast<std::uint8_t>(cell_count(left_edges) + cell_count(lower_edges) + roofed);
  }

  void play_on(std::size_t parent, std::uint8_t drawn) {
    poller_.step();
    const std::uint8_t held = kept_[parent].held;
    if (drawn != no_piece) {
      place(parent, all_pieces[drawn], held);
    }
    if (held != no_piece && held != drawn) {
      place(parent, all_pieces[held], drawn);
    }
  }

  void place(std::size_t parent, Piece piece, std::uint8_t held) {
    const Word board = kept_[parent].board;
    const Spots<Word> spots = puzzle_.mover.spots(board, piece);

    for (int orientation = 0; orientation < orientation_count; ++orientation) {
      const Shape& shape = shape_of(piece, orientation);
      for (Word left = spots[orientation]; left != 0; left &= left - 1) {
        const int position = lowest_bit(left);
        const Word after =
            after_locking(board, Word{shape.mask} << position, position / width, shape.rows);
        if (!is_split_unevenly(after)) {
          candidates_.push_back({after, static_cast<std::uint32_t>(parent), held, piece,
                                 static_cast<std::uint8_t>(position),
                                 static_cast<std::uint8_t>(orientation), untidiness_of(after)});
        }
      }
    }
  }

  // A counting sort, and then the first few that differ.
  void keep_tidiest(std::size_t beam_width) {
    std::array<std::uint32_t, grades> starts{};
    for (const Entry& entry : candidates_) {
      ++starts[entry.untidiness];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);

    order_.resize(candidates_.size());
    for (std::uint32_t index = 0; index < candidates_.size(); ++index) {
      order_[starts[candidates_[index].untidiness]++] = index;
    }

    seen_.clear();
    for (const std::uint32_t index : order_) {
      const Entry& entry = candidates_[index];
      if (seen_.size() == beam_width) {
        was_cut_ = true;
        return;
      }
      if (seen_.add((entry.board << 3) | entry.held).second) {
        kept_.push_back(entry);
      }
    }
  }

  std::vector<Placement> placements_to(std::size_t last) const {
    std::vector<const Entry*> moves;
    for (const Entry* move = &kept_[last]; move != kept_.data(); move = &kept_[move->parent]) {
      moves.insert(moves.begin(), move);
    }

    std::vector<Placement> placements;
    Stack stack = puzzle_.start;
    for (const Entry* move : moves) {
      placements.push_back(stack.placement_at(move->piece, move->orientation,
                                              {move->position % width, move->position / width}));
      stack = stack.after(placements.back());
    }
    return placements;
  }

  const Puzzle& puzzle_;
  StopPoller poller_;
  bool is_hard_drop_ = puzzle_.problem.play.movement.drop() == Drop::hard;
  bool was_cut_ = false;

  std::vector<Entry> kept_;  // After each piece in turn.
  std::vector<Entry> candidates_;
  std::vector<std::uint32_t> order_;
  FlatMap<Word> seen_;
};

}  // namespace perflab::tetris
