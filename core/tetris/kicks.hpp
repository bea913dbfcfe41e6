// Kick tables. A piece turns within its box, and takes the first shift of the box that fits.
#pragma once

#include <array>
#include <initializer_list>

#include "tetris/piece.hpp"

namespace perflab::tetris {

// A turn is 0 for clockwise, 1 for a half turn and 2 for anticlockwise.
inline constexpr int turn_count = 3;
inline constexpr int half_turn = 1;

constexpr int after_turn(int orientation, int turn) {
  return (orientation + turn + 1) % orientation_count;
}

// The shifts of one turn. With none, the turn does not exist.
struct Kicks {
  static constexpr int most = 16;

  constexpr Kicks() = default;
  constexpr Kicks(std::initializer_list<Point> list) : count(static_cast<int>(list.size())) {
    std::ranges::copy(list, shifts.begin());
  }

  constexpr const Point* begin() const { return shifts.data(); }
  constexpr const Point* end() const { return shifts.data() + count; }
  constexpr bool operator==(const Kicks&) const = default;

  std::array<Point, most> shifts{};
  int count = 0;
};

// By the orientation that a turn starts from.
using TurnKicks = std::array<Kicks, orientation_count>;

// By turn.
using PieceKicks = std::array<TurnKicks, turn_count>;

// By piece.
using KickTable = std::array<PieceKicks, piece_count>;

// By turn and by the orientation that it starts from, a bit for each kick of T that makes any
// T-spin a full one. In SRS, that is the fifth kick of a quarter turn from a flat orientation.
using FullSpinKicks = std::array<std::array<std::uint16_t, orientation_count>, turn_count>;
inline constexpr FullSpinKicks srs_full_spins{{{16, 0, 16, 0}, {}, {16, 0, 16, 0}}};

// How a kick moves a piece's position.
constexpr Point move_of(Piece piece, int orientation, int turn, Point shift) {
  const Shape& turned = shape_of(piece, after_turn(orientation, turn));
  return shift + turned.corner - shape_of(piece, orientation).corner;
}

constexpr bool has_half_turns(const KickTable& table) {
  return table[index_of(Piece::T)][half_turn][0].count > 0;
}

constexpr KickTable without_half_turns(KickTable table) {
  for (PieceKicks& piece : table) {
    piece[half_turn] = TurnKicks{{Kicks(), Kicks(), Kicks(), Kicks()}};
  }
  return table;
}

namespace detail {

inline constexpr TurnKicks in_place{{{{0, 0}}, {{0, 0}}, {{0, 0}}, {{0, 0}}}};

inline constexpr TurnKicks srs_clockwise{{
    {{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}},
    {{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}},
    {{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}},
    {{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}},
}};
inline constexpr TurnKicks srs_anticlockwise{{
    {{0, 0}, {1, 0}, {1, 1}, {0, -2}, {1, -2}},
    {{0, 0}, {1, 0}, {1, -1}, {0, 2}, {1, 2}},
    {{0, 0}, {-1, 0}, {-1, 1}, {0, -2}, {-1, -2}},
    {{0, 0}, {-1, 0}, {-1, -1}, {0, 2}, {-1, 2}},
}};
inline constexpr TurnKicks srs_i_clockwise{{
    {{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2}},
    {{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}},
    {{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}},
    {{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}},
}};
inline constexpr TurnKicks srs_i_anticlockwise{{
    {{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}},
    {{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}},
    {{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}},
    {{0, 0}, {-2, 0}, {1, 0}, {-2, -1}, {1, 2}},
}};

inline constexpr TurnKicks jstris_half{{
    {{0, 0}, {0, 1}},
    {{0, 0}, {1, 0}},
    {{0, 0}, {0, -1}},
    {{0, 0}, {-1, 0}},
}};

// Sources differ on whether I takes these or Jstris's. No known perfect clear tells them apart.
inline constexpr TurnKicks tetrio_half{{
    {{0, 0}, {0, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}},
    {{0, 0}, {1, 0}, {1, 2}, {1, 1}, {0, 2}, {0, 1}},
    {{0, 0}, {0, -1}, {-1, -1}, {1, -1}, {-1, 0}, {1, 0}},
    {{0, 0}, {-1, 0}, {-1, 2}, {-1, 1}, {0, 2}, {0, 1}},
}};

// SRS+ is no superset of SRS, and its reverse turns are not the negated ones.
inline constexpr TurnKicks tetrio_i_clockwise{{
    {{0, 0}, {1, 0}, {-2, 0}, {-2, -1}, {1, 2}},
    {{0, 0}, {-1, 0}, {2, 0}, {-1, 2}, {2, -1}},
    {{0, 0}, {2, 0}, {-1, 0}, {2, 1}, {-1, -2}},
    {{0, 0}, {1, 0}, {-2, 0}, {1, -2}, {-2, 1}},
}};
inline constexpr TurnKicks tetrio_i_anticlockwise{{
    {{0, 0}, {-1, 0}, {2, 0}, {2, -1}, {-1, 2}},
    {{0, 0}, {-1, 0}, {2, 0}, {-1, -2}, {2, 1}},
    {{0, 0}, {-2, 0}, {1, 0}, {-2, 1}, {1, -2}},
    {{0, 0}, {1, 0}, {-2, 0}, {1, 2}, {-2, -1}},
}};

constexpr KickTable table_of(const PieceKicks& most, const PieceKicks& for_i) {
  return {most, for_i, most, most, most, most, PieceKicks{in_place, in_place, in_place}};
}

}  // namespace detail

inline constexpr KickTable jstris_kicks =
    detail::table_of({detail::srs_clockwise, detail::jstris_half, detail::srs_anticlockwise},
                     {detail::srs_i_clockwise, detail::jstris_half, detail::srs_i_anticlockwise});

inline constexpr KickTable srs_kicks = without_half_turns(jstris_kicks);

inline constexpr KickTable tetrio_kicks = detail::table_of(
    {detail::srs_clockwise, detail::tetrio_half, detail::srs_anticlockwise},
    {detail::tetrio_i_clockwise, detail::tetrio_half, detail::tetrio_i_anticlockwise});

inline constexpr KickTable no_kicks =
    detail::table_of({detail::in_place, detail::in_place, detail::in_place},
                     {detail::in_place, detail::in_place, detail::in_place});

}  // namespace perflab::tetris
