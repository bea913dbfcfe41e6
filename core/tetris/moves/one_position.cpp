#include "tetris/moves/spots.hpp"

#include <vector>

#include "tetris/board.hpp"

namespace perflab::tetris {
namespace {

struct Pose {
  Point position;
  int orientation;
};

int deepest_kick(const PieceKicks& kicks, Piece piece) {
  int depth = 1;
  for (int turn = 0; turn < turn_count; ++turn) {
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
      for (const Point shift : kicks[turn][orientation]) {
        depth = std::max(depth, -move_of(piece, orientation, turn, shift).y);
      }
    }
  }
  return depth;
}

class Walk {
 public:
  Walk(const Movement& movement, Wide board, Piece piece)
      : kicks_(movement.kicks()[index_of(piece)]),
        is_hard_(movement.drop() == Drop::hard),
        piece_(piece),
        height_(height_of(board)),
        filled_(filled_cells(board)) {}

  Spots<Wide> run() {
    start_above_the_field();

    Spots<Wide> spots{};
    while (!waiting_.empty()) {
      const auto [position, orientation] = waiting_.back();
      waiting_.pop_back();

      const bool falls = try_pose({position + Point{0, -1}, orientation});
      if (!falls && position.y + shape_of(piece_, orientation).rows <= height_) {
        spots[orientation] |= Wide{1} << bit_at(position.x, position.y);
      }
      if (!is_hard_) {
        slide_and_turn({position, orientation});
      }
    }
    return merge_look_alikes(piece_, spots);
  }

  const Spots<Wide>& seen() const { return seen_; }

 private:
  // From any higher, no single step would get into the field.
  void start_above_the_field() {
    const int top = height_ + deepest_kick(kicks_, piece_);
    for (int orientation = 0; orientation < orientation_count; ++orientation) {
      for (int y = height_; y < top; ++y) {
        for (int x = 0; x + shape_of(piece_, orientation).columns <= width; ++x) {
          waiting_.push_back({{x, y}, orientation});
        }
      }
    }
  }

  void slide_and_turn(Pose pose) {
    try_pose({pose.position + Point{-1, 0}, pose.orientation});
    try_pose({pose.position + Point{1, 0}, pose.orientation});

    for (int turn = 0; turn < turn_count; ++turn) {
      for (const Point shift : kicks_[turn][pose.orientation]) {
        const Point move = move_of(piece_, pose.orientation, turn, shift);
        if (try_pose({pose.position + move, after_turn(pose.orientation, turn)})) {
          break;
        }
      }
    }
  }

  // Whether the piece fits there. If so, the walk will go on from there.
  bool try_pose(Pose pose) {
    const Shape& shape = shape_of(piece_, pose.orientation);
    const auto [x, y] = pose.position;
    if (x < 0 || x + shape.columns > width || y < 0) {
      return false;
    }
    if (y >= height_) {
      return true;
    }
    if (((Wide{shape.mask} << bit_at(x, y)) & filled_) != 0) {
      return false;
    }

    if (const Wide bit = Wide{1} << bit_at(x, y); (seen_[pose.orientation] & bit) == 0) {
      seen_[pose.orientation] |= bit;
      waiting_.push_back(pose);
    }
    return true;
  }

  const PieceKicks& kicks_;
  bool is_hard_;
  Piece piece_;
  int height_;
  Wide filled_;

  Spots<Wide> seen_{};
  std::vector<Pose> waiting_;
};

}  // namespace

Spots<Wide> spots_one_by_one(const Movement& movement, Wide board, Piece piece) {
  return Walk(movement, board, piece).run();
}

Spots<Wide> positions_passed(const Movement& movement, Wide board, Piece piece) {
  Walk walk(movement, board, piece);
  walk.run();
  return walk.seen();
}

}  // namespace perflab::tetris
