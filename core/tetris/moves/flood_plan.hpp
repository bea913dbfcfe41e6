// A piece's kicks as shifts of a word that has a bit for each position.
#pragma once

#include "tetris/kicks.hpp"

namespace perflab::tetris {

template <class Word>
struct KickStep {
  // One of the two is 0.
  int left = 0;
  int right = 0;

  // The positions from which the kick hits neither a wall nor the floor.
  Word sources = 0;
};

template <class Word>
struct TurnPlan {
  std::array<KickStep<Word>, Kicks::most> steps{};
  int count = 0;
};

template <class Word>
struct FloodPlan {
  Piece piece = Piece::T;
  bool is_hard_drop = false;

  // By orientation: the positions between the walls, and the turns.
  std::array<Word, orientation_count> inside{};
  std::array<std::array<TurnPlan<Word>, turn_count>, orientation_count> turns{};
};

// The positions that a move takes to where the shape is between the walls and above the floor.
template <class Word>
constexpr Word sources_of(Point move, const Shape& shape) {
  unsigned columns = 0;
  for (int x = 0; x < width; ++x) {
    columns |= x + move.x >= 0 && x + move.x + shape.columns <= width ? 1U << x : 0;
  }
  return in_every_row<Word>(columns) & ~rows_below<Word>(std::max(0, -move.y));
}

// The kicks must suit a flood.
template <class Word>
constexpr FloodPlan<Word> flood_plan(Piece piece, const KickTable& kicks, bool is_hard_drop) {
  FloodPlan<Word> plan{.piece = piece, .is_hard_drop = is_hard_drop};
  for (int orientation = 0; orientation < orientation_count; ++orientation) {
    plan.inside[orientation] = sources_of<Word>({0, 0}, shape_of(piece, orientation));

    for (int turn = 0; turn < turn_count; ++turn) {
      TurnPlan<Word>& own = plan.turns[orientation][turn];
      for (const Point shift : kicks[index_of(piece)][turn][orientation]) {
        const Point move = move_of(piece, orientation, turn, shift);
        const int bits = bit_at(move.x, move.y);
        own.steps[own.count++] = {
            std::max(bits, 0), std::max(-bits, 0),
            sources_of<Word>(move, shape_of(piece, after_turn(orientation, turn)))};
      }
    }
  }
  return plan;
}

// A word has no bits for the positions above it, so a flood starts from those that a hard drop
// passes. That misses nothing unless a kick from above can end under an overhang. Kicks must also
// be shorter than a word.
bool suits_a_flood(const KickTable& kicks);

}  // namespace perflab::tetris
