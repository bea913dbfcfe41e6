#include "tetris/kernels/flood_in_lanes.hpp"

#include "common/highway.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tetris/kernels/flood_in_lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace perflab::tetris::HWY_NAMESPACE {

#if !(HWY_TARGET & (HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2))
LaneFlood lane_flood() { return nullptr; }
#else

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::FixedTag<Narrow, orientation_count>;
using Positions = hn::Vec<Tag>;

HWY_INLINE Positions load(const LanePlan::Lanes& lanes) { return hn::Load(Tag(), lanes.data()); }

HWY_INLINE bool are_equal(Positions one, Positions other) {
  return hn::AllTrue(Tag(), hn::Eq(one, other));
}

// Each lane gets the value of the orientation that is this many quarter turns further.
HWY_INLINE Positions from_further(Positions positions, int quarters) {
  static constexpr std::array<std::int64_t, 7> lanes{0, 1, 2, 3, 0, 1, 2};
  return hn::TableLookupLanes(positions, hn::SetTableIndices(Tag(), &lanes[quarters]));
}

HWY_INLINE Positions slide(Positions reached, Positions fits) {
  const Positions left_wall = hn::Set(Tag(), in_every_row<Narrow>(1));
  const Positions leftwards = hn::ShiftRight<1>(hn::AndNot(left_wall, reached));
  const Positions rightwards = hn::AndNot(left_wall, hn::ShiftLeft<1>(reached));
  return hn::OrAnd(reached, hn::Or3(leftwards, rightwards, hn::ShiftRight<width>(reached)), fits);
}

HWY_INLINE Positions after_kicks(const LanePlan& plan, int turn, Positions reached,
                                 Positions blocked) {
  const Positions blocked_when_turned = from_further(blocked, turn + 1);

  Positions unturned = reached;
  Positions landed = hn::Zero(Tag());
  for (int index = 0; index < plan.step_counts[turn]; ++index) {
    const LanePlan::Step& step = plan.steps[turn][index];
    const Positions left = load(step.left);
    const Positions right = load(step.right);

    const Positions fails = hn::Shl(hn::Shr(blocked_when_turned, left), right);
    const Positions passes = hn::AndNot(fails, load(step.sources));
    landed = hn::Or(landed, hn::Shr(hn::Shl(hn::And(unturned, passes), left), right));
    unturned = hn::AndNot(passes, unturned);
  }
  return from_further(landed, orientation_count - 1 - turn);
}

HWY_INLINE Positions spread(const LanePlan& plan, Positions reached, Positions blocked,
                            Positions resting) {
  const Positions fits = hn::AndNot(blocked, load(plan.inside));

  Positions tried = hn::Zero(Tag());
  while (!are_equal(hn::And(reached, resting), resting) && !are_equal(reached, tried)) {
    tried = reached;
    reached = slide(slide(reached, fits), fits);

    const Positions landed =
        hn::Or3(after_kicks(plan, 0, reached, blocked), after_kicks(plan, 1, reached, blocked),
                after_kicks(plan, 2, reached, blocked));
    reached = hn::OrAnd(reached, landed, fits);
  }
  return reached;
}

Spots<Narrow> flood_in_lanes(const LanePlan& plan, Narrow board) {
  const Positions below_height = hn::Set(Tag(), rows_below<Narrow>(height_of(board)));
  const Positions filled = hn::AndNot(hn::Set(Tag(), board), below_height);

  Positions blocked = hn::Zero(Tag());
  for (const LanePlan::Lanes& bits : plan.cell_bits) {
    blocked = hn::Or(blocked, hn::Shr(filled, load(bits)));
  }

  Positions shaded = hn::Or(blocked, hn::ShiftRight<width>(blocked));
  shaded = hn::Or3(shaded, hn::ShiftRight<2 * width>(shaded), hn::ShiftRight<4 * width>(shaded));

  const Positions fits = hn::AndNot(blocked, load(plan.inside));
  const Positions low_enough = hn::Shr(below_height, load(plan.top_row_bits));
  const Positions resting = hn::AndNot(hn::ShiftLeft<width>(fits), hn::And(fits, low_enough));

  Positions reached = hn::AndNot(shaded, fits);
  if (!plan.is_hard_drop) {
    reached = spread(plan, reached, blocked, resting);
  }

  Spots<Narrow> spots;
  hn::StoreU(hn::And(reached, resting), Tag(), spots.data());
  return merge_look_alikes(plan.piece, spots);
}

LaneFlood lane_flood() { return flood_in_lanes; }

#endif

}  // namespace perflab::tetris::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::tetris {

LanePlan::LanePlan(const FloodPlan<Narrow>& plan)
    : inside(plan.inside), piece(plan.piece), is_hard_drop(plan.is_hard_drop) {
  for (int lane = 0; lane < orientation_count; ++lane) {
    const Shape& shape = shape_of(piece, lane);
    top_row_bits[lane] = bit_at(0, shape.rows - 1);
    for (int cell = 0; cell < cells_in_piece; ++cell) {
      cell_bits[cell][lane] = bit_at(shape.cells[cell].x, shape.cells[cell].y);
    }

    for (int turn = 0; turn < turn_count; ++turn) {
      const TurnPlan<Narrow>& own = plan.turns[lane][turn];
      step_counts[turn] = std::max(step_counts[turn], own.count);
      for (int index = 0; index < own.count; ++index) {
        steps[turn][index].left[lane] = own.steps[index].left;
        steps[turn][index].right[lane] = own.steps[index].right;
        steps[turn][index].sources[lane] = own.steps[index].sources;
      }
    }
  }
}

HWY_EXPORT(lane_flood);

LaneFlood lane_flood() {
  return instruction_set() == InstructionSet::scalar ? nullptr : HWY_DYNAMIC_DISPATCH(lane_flood)();
}

}  // namespace perflab::tetris
#endif
