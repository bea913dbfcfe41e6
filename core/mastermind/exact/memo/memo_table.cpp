#include "mastermind/exact/memo/memo_table.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace perflab::mastermind {

MemoTable::MemoTable(std::size_t max_entries)
    : max_entries_(std::max<std::size_t>(max_entries, 4)) {
  assert(std::has_single_bit(max_entries_));
  resize(std::min<std::size_t>(16, max_entries_));
}

std::optional<Estimate> MemoTable::find(const SetKey& key) const {
  const MemoEntry& entry = entries_[slot_of(key)];
  if (!entry.used) {
    return std::nullopt;
  }
  return Estimate{.cost = entry.cost, .exact = entry.exact};
}

void MemoTable::store(const MemoEntry& entry) {
  if (MemoEntry& known = entries_[slot_of(entry.key)]; known.used) {
    if (!known.exact && (entry.exact || entry.cost > known.cost)) {
      known.cost = entry.cost;
      known.exact = entry.exact;
    }
    return;
  }

  if (4 * used_ >= 3 * entries_.size()) {
    if (entries_.size() < max_entries_) {
      resize(2 * entries_.size());
    } else {
      erase(smallest_near(home_of(entry.key)));
    }
  }

  MemoEntry& added = entries_[slot_of(entry.key)];
  added = entry;
  added.used = true;
  ++used_;
  assert(used_ < entries_.size());  // A probe ends only at a free entry.
}

void MemoTable::reserve(std::size_t sets) {
  const std::size_t wanted = std::min(std::bit_ceil(sets * 4 / 3), max_entries_);
  if (wanted > entries_.size()) {
    resize(wanted);
  }
}

// The slot that holds the key, or the free one where it belongs.
std::size_t MemoTable::slot_of(const SetKey& key) const {
  std::size_t slot = home_of(key);
  while (entries_[slot].used && entries_[slot].key != key) {
    slot = after(slot);
  }
  return slot;
}

// Of the next few entries in use, the one with the fewest secrets.
std::size_t MemoTable::smallest_near(std::size_t slot) const {
  constexpr int entries_compared = 8;

  while (!entries_[slot].used) {
    slot = after(slot);
  }

  std::size_t smallest = slot;
  for (int compared = 0; compared < entries_compared; slot = after(slot)) {
    if (entries_[slot].used) {
      ++compared;
      smallest = entries_[slot].secrets < entries_[smallest].secrets ? slot : smallest;
    }
  }
  return smallest;
}

// A gap would hide the entries behind it, so each of them is put in its place again.
void MemoTable::erase(std::size_t slot) {
  entries_[slot].used = false;
  --used_;

  for (slot = after(slot); entries_[slot].used; slot = after(slot)) {
    const MemoEntry moved = std::exchange(entries_[slot], {});
    entries_[slot_of(moved.key)] = moved;
  }
}

void MemoTable::resize(std::size_t entry_count) {
  const AlignedBytes old_storage =
      std::exchange(storage_, AlignedBytes(entry_count * sizeof(MemoEntry)));
  const std::span<const MemoEntry> old = entries_;
  entries_ = {reinterpret_cast<MemoEntry*>(storage_.data()), entry_count};

  for (const MemoEntry& entry : old) {
    if (entry.used) {
      entries_[slot_of(entry.key)] = entry;
    }
  }
}

}  // namespace perflab::mastermind
