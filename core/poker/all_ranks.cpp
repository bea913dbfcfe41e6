// Suits matter only to a flush. So when the shared cards change suits and keep their faces, a row
// of ranks stays as it is, but for the few hands that gain or lose a flush.
#include "poker/all_ranks.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "poker/all_hands.hpp"
#include "poker/engine.hpp"

namespace perflab::poker {
namespace {

// Some of the hands in a row, and where they stand.
struct Selection {
  std::vector<CardSet> hands;
  std::vector<std::uint32_t> places;
};

class RankRow {
 public:
  RankRow(const Evaluator& evaluator, std::span<const CardSet> hands)
      : evaluator_(evaluator), hands_(hands), ranks_(hands.size()), fresh_(hands.size()) {
    for (std::uint32_t place = 0; place < hands.size(); ++place) {
      for (int suit = 0; suit < suit_count; ++suit) {
        for (int cards = std::popcount(hands[place].faces(suit)); cards >= 2; --cards) {
          suited_[suit][cards].hands.push_back(hands[place]);
          suited_[suit][cards].places.push_back(place);
        }
      }
    }
  }

  // The ranks of the first `count` hands.
  std::span<const Rank> with(CardSet shared, std::size_t count) {
    if (count <= count_ && face_counts(shared) == face_counts(shared_)) {
      for (int suit = 0; suit < suit_count; ++suit) {
        mend_flushes(shared, suit, count);
      }
    } else {
      evaluator_.rank_hands(shared, hands_.first(count), ranks_);
    }

    shared_ = shared;
    count_ = count;
    return std::span(ranks_).first(count);
  }

  // The number of cards of each face, a nibble for each.
  static std::uint64_t face_counts(CardSet cards) {
    std::uint64_t counts = 0;
    for (; !cards.empty(); cards = cards.without_first()) {
      counts += std::uint64_t{1} << (4 * cards.first().face);
    }
    return counts;
  }

 private:
  void mend_flushes(CardSet shared, int suit, std::size_t count) {
    const Faces before = shared_.faces(suit);
    const Faces now = shared.faces(suit);
    if (before == now) {
      return;
    }

    const int missing = fewest_cards - std::max(std::popcount(before), std::popcount(now));
    const Selection& suited = suited_[suit][missing];
    const std::span places(suited.places.begin(), std::ranges::lower_bound(suited.places, count));

    evaluator_.rank_hands(shared, std::span(suited.hands).first(places.size()), fresh_);
    for (std::size_t index = 0; index < places.size(); ++index) {
      ranks_[places[index]] = fresh_[index];
    }
  }

  const Evaluator& evaluator_;
  std::span<const CardSet> hands_;

  // The hands with at least this many cards of a suit. Three shared cards need two more.
  std::array<std::array<Selection, fewest_cards>, suit_count> suited_;

  CardSet shared_;
  std::size_t count_ = 0;
  std::vector<Rank> ranks_;
  std::vector<Rank> fresh_;
};

// Counts in 16 bits, which a compiler does in vectors.
std::uint64_t count_above(std::span<const Rank> ranks, Rank rival) {
  constexpr std::size_t block = 0x8000;
  const auto beats = [rival = static_cast<std::int16_t>(rival)](Rank rank) {
    return static_cast<std::int16_t>(rank) > rival;
  };

  std::uint64_t all = 0;
  for (std::size_t start = 0; start < ranks.size(); start += block) {
    std::uint16_t some = 0;
    for (const Rank rank : ranks.subspan(start, std::min(block, ranks.size() - start))) {
      some += beats(rank) ? 1 : 0;
    }
    all += some;
  }
  return all;
}

}  // namespace

void for_all_ranks(const Evaluator& evaluator, int size, const RankVisitor& visit) {
  const AllHands all(size);

  // Batches with the same faces follow each other, and the longest comes first.
  std::vector<std::tuple<std::uint64_t, std::size_t, CardSet>> batches;
  batches.reserve(all.batches.size());
  for (const AllHands::Batch& batch : all.batches) {
    batches.emplace_back(RankRow::face_counts(batch.shared), batch.count, batch.shared);
  }
  std::ranges::sort(batches, std::greater());

  RankRow row(evaluator, all.own);
  for (const auto& [faces, count, shared] : batches) {
    visit(shared, all.hands_of({shared, count}), row.with(shared, count));
  }
}

std::uint64_t Engine::winners_among_all(int size, CardSet rival) const {
  std::uint64_t winners = 0;
  if (!reuses_ranks) {
    for_all_hands(size, [&](CardSet shared, std::span<const CardSet> hands) {
      winners += evaluator.count_winners(shared, hands, rival);
    });
    return winners;
  }

  Rank to_beat = no_rank;
  evaluator.rank_hands(CardSet(), {&rival, 1}, {&to_beat, 1});
  for_all_ranks(evaluator, size,
                [&](CardSet, std::span<const CardSet>, std::span<const Rank> ranks) {
                  winners += count_above(ranks, to_beat);
                });
  return winners;
}

}  // namespace perflab::poker
