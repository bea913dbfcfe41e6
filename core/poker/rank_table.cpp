#include "poker/rank_table.hpp"

#include <bit>
#include <limits>
#include <vector>

#include "common/random.hpp"
#include "poker/compact.hpp"

namespace perflab::poker {
namespace {

Rank rank_by_the_rules(CardSet hand) { return rank_of(RateCompactly()(hand)); }

// One hand for each way to hold 5 to 7 faces. The suits go round, so none makes a flush.
void add_hands_without_flush(CardSet hand, int size, int face, std::vector<CardSet>& hands) {
  if (face == face_count) {
    if (size >= fewest_cards) {
      hands.push_back(hand);
    }
    return;
  }

  for (int copies = 0; copies <= suit_count && size + copies <= most_cards; ++copies) {
    add_hands_without_flush(hand, size + copies, face + 1, hands);
    hand |= CardSet(Card{face, (size + copies) % suit_count});
  }
}

std::uint32_t in_base_five(unsigned faces) {
  return faces == 0 ? 0 : (faces & 1) + (5 * in_base_five(faces >> 1));
}

}  // namespace

struct RankTable::Entry {
  std::uint32_t key;
  Rank rank;
};

const RankTable& RankTable::get() {
  static const RankTable table;
  return table;
}

RankTable::RankTable() {
  for (Faces faces = 0; faces <= all_faces; ++faces) {
    suit_keys_[faces] = in_base_five(faces);

    const int size = std::popcount(faces);
    if (fewest_cards <= size && size <= most_cards) {
      suit_keys_[faces] |= flush_bit;
      flush_ranks_[faces] = rank_by_the_rules(CardSet::of_suit(0, faces));
    }
  }

  std::vector<CardSet> hands;
  add_hands_without_flush(CardSet(), 0, 0, hands);

  std::vector<Entry> entries;
  entries.reserve(hands.size());
  for (const CardSet hand : hands) {
    entries.push_back({key_of(hand), rank_by_the_rules(hand)});
  }

  // A multiplier fails if it gives two keys the same bucket and the same home.
  Random random(1);
  do {
    multiplier_ = random.next();
  } while (!try_to_place(entries));
}

bool RankTable::try_to_place(std::span<const Entry> entries) {
  std::vector<std::vector<Entry>> buckets(displacements_.size());
  for (const Entry& entry : entries) {
    buckets[bucket_of(entry.key)].push_back(entry);
  }

  // The largest buckets go first, while there is room.
  std::ranges::stable_sort(buckets, std::greater(), [](const auto& each) { return each.size(); });

  ranks_.fill(no_rank);
  return std::ranges::all_of(buckets, [this](const std::vector<Entry>& bucket) {
    return bucket.empty() || try_to_place_bucket(bucket);
  });
}

bool RankTable::try_to_place_bucket(std::span<const Entry> bucket) {
  for (std::uint16_t shift = 0; shift < std::numeric_limits<std::uint16_t>::max(); ++shift) {
    const auto slot_of = [&](const Entry& entry) -> Rank& {
      return ranks_[home_of(entry.key) ^ shift];
    };
    const auto is_free = [&](const Entry& entry) { return slot_of(entry) == no_rank; };
    if (!std::ranges::all_of(bucket, is_free)) {
      continue;
    }

    for (const Entry& entry : bucket) {
      if (!is_free(entry)) {
        return false;
      }
      slot_of(entry) = entry.rank;
    }
    displacements_[bucket_of(bucket.front().key)] = shift;
    return true;
  }
  return false;
}

}  // namespace perflab::poker
