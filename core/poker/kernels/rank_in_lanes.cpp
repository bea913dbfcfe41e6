// Ranks a hand in each 16-bit lane, with no branch and no table in memory. A lane holds a set of
// faces, so pairs, straights and kickers are bit operations. rank.hpp explains the final sum.
#include "poker/kernels/rank_in_lanes.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "common/highway.hpp"

// Highway compiles this file once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "poker/kernels/rank_in_lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "poker/kernels/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace perflab::poker::HWY_NAMESPACE {

#if !(HWY_TARGET & PERFLAB_VECTOR_TARGETS)
using plain::count_winners_in_lanes;
using plain::rank_in_lanes;
#else

struct Suits {
  Words clubs;
  Words diamonds;
  Words hearts;
  Words spades;
};

// The kickers are the highest few of the spare faces.
struct Parts {
  Words category;
  Words major;
  Words spare;
};

HWY_INLINE Words without_lowest(Words faces) {
  return hn::And(faces, hn::Sub(faces, all_lanes(1)));
}

HWY_INLINE Words in_all_lanes(Category category) { return all_lanes(index_of(category)); }

HWY_INLINE WordMask has_five(Words faces) {
  return exceeds(hn::PopulationCount(faces), all_lanes(4));
}

// Beside a flush, at most two cards are left. So the half of the suits that shows five faces is
// the one to look in, and three counts do for four suits.
HWY_INLINE Words likely_flush(const Suits& suits) {
  const WordMask in_first_half = has_five(hn::Or(suits.clubs, suits.diamonds));
  const Words one = hn::IfThenElse(in_first_half, suits.clubs, suits.hearts);
  const Words other = hn::IfThenElse(in_first_half, suits.diamonds, suits.spades);
  return hn::IfThenElse(has_five(one), one, other);
}

// One bit, from bit 0 for 5-4-3-2-A to bit 9 for A-K-Q-J-T, or none.
//
//   A K Q J T 9 8 7 6 5 4 3 2 A
//   0 0 0 0 0 1 1 1 1 1 1 0 0 0    the faces, with the ace at both ends
//   0 0 0 0 0 0 0 0 0 1 1 0 0 0    the feet of five in a row
//   0 0 0 0 0 0 0 0 0 1 0 0 0 0    the best: seven cards hold no straights with a gap between them
HWY_INLINE Words best_straight(Words faces) {
  const Words ones = hn::Or(hn::ShiftLeft<1>(faces), hn::ShiftRight<ace>(faces));
  const Words twos = hn::And(ones, hn::ShiftRight<1>(ones));
  const Words fours = hn::And(twos, hn::ShiftRight<2>(twos));
  const Words fives = hn::And(fours, hn::ShiftRight<4>(ones));
  return hn::AndNot(hn::ShiftRight<1>(fives), fives);
}

// The hands as they would be if there were no straights and no flushes.
HWY_INLINE Parts parts_by_copies(const Suits& suits) {
  const Words in_first_half = hn::Or(suits.clubs, suits.diamonds);
  const Words in_second_half = hn::Or(suits.hearts, suits.spades);
  const Words first_full = hn::And(suits.clubs, suits.diamonds);
  const Words second_full = hn::And(suits.hearts, suits.spades);
  const Words either_full = hn::Or(first_full, second_full);
  const Words in_both_halves = hn::And(in_first_half, in_second_half);

  // The faces with at least one copy, and at least two, three and four.
  const Words present = hn::Or(in_first_half, in_second_half);
  const Words pairs = hn::Or(either_full, in_both_halves);
  const Words trips = hn::And(either_full, in_both_halves);
  const Words quads = hn::And(first_full, second_full);

  const WordMask has_trips = is_any(trips);
  const WordMask has_quads = is_any(quads);
  const WordMask has_two_pairs = is_any(without_lowest(pairs));
  const WordMask is_full_house = hn::AndNot(has_quads, hn::And(has_trips, has_two_pairs));

  // A second set of trips, or a third pair, is no part of the major faces.
  const Words groups = hn::IfThenElse(has_quads, quads, hn::IfThenElse(has_trips, trips, pairs));
  const Words higher_groups = without_lowest(groups);
  const Words surplus = hn::IfThenElse(has_trips, higher_groups, without_lowest(higher_groups));
  const Words major = hn::IfThenElse(is_any(surplus), higher_groups, groups);

  Words category = add_one_where(is_any(pairs), in_all_lanes(Category::high_card));
  category = add_one_where(has_two_pairs, category);
  category = hn::IfThenElse(has_trips, in_all_lanes(Category::trips), category);
  category = hn::IfThenElse(is_full_house, in_all_lanes(Category::full_house), category);
  category = hn::IfThenElse(has_quads, in_all_lanes(Category::quads), category);

  return {category, major, hn::AndNot(major, hn::IfThenElse(is_full_house, pairs, present))};
}

// Five faces leave too few cards for a full house or quads, so a straight or a flush always counts.
HWY_INLINE Parts parts_of(const Suits& suits) {
  const Parts by_copies = parts_by_copies(suits);

  const Words flush = likely_flush(suits);
  const WordMask is_flush = has_five(flush);
  const Words present = hn::Or(by_copies.major, by_copies.spare);
  const Words straight = best_straight(hn::IfThenElse(is_flush, flush, present));
  const WordMask is_straight = is_any(straight);

  const Words if_straight = hn::IfThenElse(is_flush, in_all_lanes(Category::straight_flush),
                                           in_all_lanes(Category::straight));
  const Words if_not = hn::IfThenElse(is_flush, in_all_lanes(Category::flush), by_copies.category);

  return {hn::IfThenElse(is_straight, if_straight, if_not),
          hn::IfThenElse(hn::Or(is_straight, is_flush), straight, by_copies.major),
          hn::IfThenZeroElse(is_straight, hn::IfThenElse(is_flush, flush, by_copies.spare))};
}

// Seven cards have at most two faces too many.
HWY_INLINE Words keep_highest(Words count, Words faces) {
  const Words size = hn::PopulationCount(faces);
  faces = hn::IfThenElse(exceeds(size, count), without_lowest(faces), faces);
  return hn::IfThenElse(exceeds(size, hn::Add(count, all_lanes(1))), without_lowest(faces), faces);
}

// Moves the faces above one that they lack down by one. With no such face, none moves.
HWY_INLINE Words close_gap(Words faces, Words gap) {
  const Words below = hn::Sub(gap, all_lanes(1));
  return hn::Or(hn::And(below, faces), hn::AndNot(below, hn::ShiftRight<1>(faces)));
}

// place_term() of one face, or 0 for none. Up to the third, a term fits a byte.
template <int Nth>
HWY_INLINE Words term_of(Words face) {
  const Words index = hn::ShiftRight<window_shift>(hn::Mul(face, all_lanes(face_windows)));
  if constexpr (Nth <= 3) {
    return look_up(place_tables[Nth - 1].low, index);
  } else {
    return look_up(place_tables[Nth - 1], index);
  }
}

// The sum of the terms of a set's faces, of which the lowest is the nth and the highest the last.
template <int Nth, int Last>
HWY_INLINE Words place_of(Words faces) {
  if constexpr (Nth == Last) {
    return term_of<Nth>(faces);
  } else {
    const Words higher = without_lowest(faces);
    return hn::Add(term_of<Nth>(hn::Xor(faces, higher)), place_of<Nth + 1, Last>(higher));
  }
}

// Turns the spare faces into the kickers, numbered as if the major faces did not exist.
HWY_INLINE Words kickers_of(const Parts& parts) {
  const Words higher_major = without_lowest(parts.major);
  const Words lower_major = hn::Xor(parts.major, higher_major);

  const Words count = look_up(shape_tables.kickers.low, parts.category);
  return close_gap(close_gap(keep_highest(count, parts.spare), higher_major), lower_major);
}

// The rank of the lowest hand with these major faces.
HWY_INLINE Words floor_of(const Parts& parts) {
  // Where there are major faces, the number of kicker sets fits a byte.
  const Words kicker_sets = look_up(shape_tables.kicker_sets.low, parts.category);
  return hn::Add(look_up(shape_tables.first_rank, parts.category),
                 hn::Mul(place_of<1, 2>(parts.major), kicker_sets));
}

static_assert(std::endian::native == std::endian::little && sizeof(CardSet) == 8);

#if HWY_TARGET <= HWY_AVX3
// Each 32-bit lane gets one suit of two hands.
HWY_INLINE Sums load_in_pairs(const CardSet* hands) {
  alignas(16) static constexpr ByteTable order{0, 1, 8,  9,  2, 3, 10, 11,
                                               4, 5, 12, 13, 6, 7, 14, 15};
  const hn::Repartition<std::uint8_t, WordTag> tag;
  const auto bytes = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(hands));
  return hn::BitCast(SumTag(), hn::TableLookupBytes(bytes, hn::LoadDup128(tag, order.data())));
}

// Any two vectors of 32-bit lanes can be sifted in one step here, which takes fewer than
// LoadInterleaved4. Sifting 16-bit lanes would take three steps on Intel's processors.
HWY_INLINE Suits load_suits(const CardSet* hands) {
  const SumTag tag;
  Sums own[suit_count];
  for (int vector = 0; vector < suit_count; ++vector) {
    own[vector] = load_in_pairs(hands + (vector * lanes / suit_count));
  }

  const Sums clubs_hearts[] = {hn::ConcatEven(tag, own[1], own[0]),
                               hn::ConcatEven(tag, own[3], own[2])};
  const Sums diamonds_spades[] = {hn::ConcatOdd(tag, own[1], own[0]),
                                  hn::ConcatOdd(tag, own[3], own[2])};
  return {hn::BitCast(WordTag(), hn::ConcatEven(tag, clubs_hearts[1], clubs_hearts[0])),
          hn::BitCast(WordTag(), hn::ConcatEven(tag, diamonds_spades[1], diamonds_spades[0])),
          hn::BitCast(WordTag(), hn::ConcatOdd(tag, clubs_hearts[1], clubs_hearts[0])),
          hn::BitCast(WordTag(), hn::ConcatOdd(tag, diamonds_spades[1], diamonds_spades[0]))};
}
#else
HWY_INLINE Suits load_suits(const CardSet* hands) {
  Suits suits = {};
  hn::LoadInterleaved4(WordTag(), reinterpret_cast<const std::uint16_t*>(hands), suits.clubs,
                       suits.diamonds, suits.hearts, suits.spades);
  return suits;
}
#endif

HWY_INLINE Words in_common(const Suits& one, const Suits& other) {
  Words faces = hn::And(one.clubs, other.clubs);
  faces = hn::OrAnd(faces, one.diamonds, other.diamonds);
  faces = hn::OrAnd(faces, one.hearts, other.hearts);
  return hn::OrAnd(faces, one.spades, other.spades);
}

HWY_INLINE Suits together(const Suits& one, const Suits& other) {
  return {hn::Or(one.clubs, other.clubs), hn::Or(one.diamonds, other.diamonds),
          hn::Or(one.hearts, other.hearts), hn::Or(one.spades, other.spades)};
}

// The hands are read in one burst, so the next ones are fetched while these are ranked. A prefetch
// may point past the end, and a pointer may not.
HWY_INLINE void prefetch_lanes(const CardSet* hands, std::size_t first) {
  constexpr std::size_t cache_line = 64;
  const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(hands) + (first * sizeof(CardSet));
  for (std::size_t offset = 0; offset < lanes * sizeof(CardSet); offset += cache_line) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void*>(start + offset));
  }
}

constexpr std::size_t most_vectors = 16;

// One vector's work is a single long chain, of which the processor cannot see far enough ahead to
// overlap it with the next. So each step is a short loop of its own over several vectors.
void rank_vectors(CardSet shared, const CardSet* hands, std::size_t vectors, Rank* ranks) {
  const Suits shared_suits{all_lanes(shared.faces(0)), all_lanes(shared.faces(1)),
                           all_lanes(shared.faces(2)), all_lanes(shared.faces(3))};

  Unset<Suits, most_vectors> suits;
  Words clashes[most_vectors];
  for (std::size_t vector = 0; vector < vectors; ++vector) {
    const Suits own = load_suits(hands + (vector * lanes));
    clashes[vector] = in_common(own, shared_suits);
    suits[vector] = together(own, shared_suits);
  }

  Unset<Parts, most_vectors> parts;
  for (std::size_t vector = 0; vector < vectors; ++vector) {
    parts[vector] = parts_of(suits[vector]);
    prefetch_lanes(hands, (most_vectors + vector) * lanes);
  }

  Words kickers[most_vectors];
  for (std::size_t vector = 0; vector < vectors; ++vector) {
    kickers[vector] = kickers_of(parts[vector]);
  }

  for (std::size_t vector = 0; vector < vectors; ++vector) {
    const Words rank = hn::Add(floor_of(parts[vector]), place_of<1, 5>(kickers[vector]));
    const Words checked = hn::IfThenZeroElse(is_any(clashes[vector]), rank);
    hn::StoreU(checked, WordTag(), ranks + (vector * lanes));
  }
}

void rank_in_lanes(CardSet shared, std::span<const CardSet> hands, std::span<Rank> ranks) {
  std::size_t done = 0;
  while (hands.size() - done >= lanes) {
    const std::size_t vectors = std::min(most_vectors, (hands.size() - done) / lanes);
    rank_vectors(shared, &hands[done], vectors, &ranks[done]);
    done += vectors * lanes;
  }

  if (done < hands.size()) {
    std::array<CardSet, lanes> last_hands{};
    std::array<Rank, lanes> last_ranks;
    std::ranges::copy(hands.subspan(done), last_hands.begin());
    rank_vectors(shared, last_hands.data(), 1, last_ranks.data());
    std::copy_n(last_ranks.begin(), hands.size() - done, &ranks[done]);
  }
}

std::size_t count_winners_in_lanes(CardSet shared, std::span<const CardSet> hands, CardSet rival) {
  constexpr std::size_t block = 2048;
  std::array<Rank, block + lanes> ranks;

  HWY_NAMESPACE::rank_in_lanes(CardSet(), {&rival, 1}, ranks);
  const Words to_beat = all_lanes(ranks[0]);

  std::size_t winners = 0;
  for (std::size_t start = 0; start < hands.size(); start += block) {
    const std::size_t size = std::min(block, hands.size() - start);
    HWY_NAMESPACE::rank_in_lanes(shared, hands.subspan(start, size), ranks);
    hn::StoreU(all_lanes(no_rank), WordTag(), &ranks[size]);

    Words counts = all_lanes(0);
    for (std::size_t first = 0; first < size; first += lanes) {
      counts = add_one_where(exceeds(hn::LoadU(WordTag(), &ranks[first]), to_beat), counts);
    }
    winners += sum_of_lanes(counts);
  }
  return winners;
}

#endif

}  // namespace perflab::poker::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace perflab::poker {

HWY_EXPORT(rank_in_lanes);
HWY_EXPORT(count_winners_in_lanes);

void rank_in_lanes(CardSet shared, std::span<const CardSet> hands, std::span<Rank> ranks) {
  PERFLAB_DISPATCH(rank_in_lanes, shared, hands, ranks);
}

std::size_t count_winners_in_lanes(CardSet shared, std::span<const CardSet> hands, CardSet rival) {
  return PERFLAB_DISPATCH(count_winners_in_lanes, shared, hands, rival);
}

}  // namespace perflab::poker
#endif
