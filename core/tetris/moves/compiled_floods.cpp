#include "tetris/moves/spots.hpp"

#include "tetris/moves/flood.hpp"

namespace perflab::tetris {
namespace {

template <const KickTable& Table, bool IsHardDrop, Piece Own>
Spots<Narrow> flood(Narrow board) {
  static constexpr FloodPlan<Narrow> plan = flood_plan<Narrow>(Own, Table, IsHardDrop);
  return Flood<Narrow>::spots(plan, board);
}

template <const KickTable& Table, bool IsHardDrop = false>
constexpr CompiledFloods floods{
    flood<Table, IsHardDrop, Piece::T>, flood<Table, IsHardDrop, Piece::I>,
    flood<Table, IsHardDrop, Piece::L>, flood<Table, IsHardDrop, Piece::J>,
    flood<Table, IsHardDrop, Piece::S>, flood<Table, IsHardDrop, Piece::Z>,
    flood<Table, IsHardDrop, Piece::O>};

}  // namespace

const CompiledFloods* compiled_floods(const Movement& movement) {
  if (movement.drop() == Drop::hard) {
    return &floods<srs_kicks, true>;
  }
  if (movement.kicks() == srs_kicks) {
    return &floods<srs_kicks>;
  }
  if (movement.kicks() == jstris_kicks) {
    return &floods<jstris_kicks>;
  }
  return movement.kicks() == tetrio_kicks ? &floods<tetrio_kicks> : nullptr;
}

}  // namespace perflab::tetris
