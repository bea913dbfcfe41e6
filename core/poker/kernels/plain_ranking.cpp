#include "poker/kernels/rank_in_lanes.hpp"
#include "poker/rank_table.hpp"

namespace perflab::poker::plain {
namespace {

struct RateByTable {
  Rank operator()(CardSet hand) const { return table->rank(hand); }

  const RankTable* table = &RankTable::get();
};

}  // namespace

void rank_in_lanes(CardSet shared, std::span<const CardSet> hands, std::span<Rank> ranks) {
  OneAtATime<RateByTable>::rank_hands(shared, hands, ranks);
}

std::size_t count_winners_in_lanes(CardSet shared, std::span<const CardSet> hands, CardSet rival) {
  return OneAtATime<RateByTable>::count_winners(shared, hands, rival);
}

}  // namespace perflab::poker::plain
