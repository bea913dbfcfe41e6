// A board in each 16-bit lane.
#include "poker/kernels/showdown.hpp"

#include "common/highway.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "poker/kernels/showdown.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "poker/kernels/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace perflab::poker::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::play_showdowns;
#else

static_assert(row_multiple % lanes == 0);

// By the number of players who have the best hand.
constexpr WordTable tied_pots = [] {
  WordTable table;
  for (int sharers = 2; sharers <= most_players; ++sharers) {
    table.set(sharers, whole_pot / sharers);
  }
  return table;
}();

HWY_INLINE Words load(const Rank* row, std::size_t vector) {
  return hn::LoadU(WordTag(), row + (vector * lanes));
}

void play_heads_up(const Rank* first, const Rank* second, std::size_t vectors, Showdowns& results) {
  Words played = all_lanes(0);
  Words first_wins = all_lanes(0);
  Words second_wins = all_lanes(0);

  for (std::size_t vector = 0; vector < vectors; ++vector) {
    const Words one = load(first, vector);
    const Words other = load(second, vector);
    const WordMask is_played = is_any(hn::Min(one, other));

    played = add_one_where(is_played, played);
    first_wins = add_one_where(hn::And(is_played, exceeds(one, other)), first_wins);
    second_wins = add_one_where(hn::And(is_played, exceeds(other, one)), second_wins);
  }

  const std::uint32_t wins[] = {sum_of_lanes(first_wins), sum_of_lanes(second_wins)};
  results.played = sum_of_lanes(played);

  const std::uint32_t ties = results.played - wins[0] - wins[1];
  results.players[0] = {wins[0], ties, ties * (whole_pot / 2)};
  results.players[1] = {wins[1], ties, ties * (whole_pot / 2)};
}

// On a board that is not played, the best rank is one that nobody has.
struct Pots {
  Words best;
  Words if_tied;
};

HWY_INLINE Pots pots_of(std::span<const Rank* const> rows, std::size_t vector, Words& played) {
  Words best = all_lanes(no_rank);
  Words worst = all_lanes(best_rank);
  for (const Rank* row : rows) {
    best = hn::Max(best, load(row, vector));
    worst = hn::Min(worst, load(row, vector));
  }

  Words sharers = all_lanes(0);
  for (const Rank* row : rows) {
    sharers = add_one_where(hn::Eq(load(row, vector), best), sharers);
  }

  played = add_one_where(is_any(worst), played);
  return {hn::IfThenElse(is_any(worst), best, all_lanes(best_rank + 1)),
          look_up(tied_pots, sharers)};
}

HWY_INLINE Showdowns::Player takings_of(const Rank* row, const Pots* pots, std::size_t vectors) {
  Words tops = all_lanes(0);
  Words ties = all_lanes(0);
  Sums tied = hn::Zero(SumTag());

  for (std::size_t vector = 0; vector < vectors; ++vector) {
    const WordMask is_top = hn::Eq(load(row, vector), pots[vector].best);
    const Words share = hn::IfThenElseZero(is_top, pots[vector].if_tied);

    tops = add_one_where(is_top, tops);
    ties = add_one_where(is_any(share), ties);
    tied = hn::Add(tied, sums_of_pairs(share));
  }

  const std::uint32_t tie_count = sum_of_lanes(ties);
  return {sum_of_lanes(tops) - tie_count, tie_count, hn::GetLane(hn::SumOfLanes(SumTag(), tied))};
}

void play_showdowns(std::span<const Rank* const> rows, std::size_t boards, Showdowns& results) {
  const std::size_t vectors = (boards + lanes - 1) / lanes;
  if (rows.size() == 2) {
    play_heads_up(rows[0], rows[1], vectors, results);
    return;
  }

  Unset<Pots, most_boards / lanes> pots;
  Words played = all_lanes(0);
  for (std::size_t vector = 0; vector < vectors; ++vector) {
    pots[vector] = pots_of(rows, vector, played);
  }

  results.played = sum_of_lanes(played);
  for (std::size_t player = 0; player < rows.size(); ++player) {
    results.players[player] = takings_of(rows[player], pots.items, vectors);
  }
}

#endif

}  // namespace perflab::poker::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::poker {

HWY_EXPORT(play_showdowns);

void play_showdowns(std::span<const Rank* const> rows, std::size_t boards, Showdowns& results) {
  PERFLAB_DISPATCH(play_showdowns, rows, boards, results);
}

}  // namespace perflab::poker
#endif
