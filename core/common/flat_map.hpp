#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

namespace perflab {

// Only the high bits of the result are well mixed.
constexpr std::uint64_t hash_of(std::uint64_t key) {
  return (key ^ (key >> 29)) * 0x9E3779B97F4A7C15;
}
constexpr std::uint64_t hash_of(__uint128_t key) {
  return hash_of(static_cast<std::uint64_t>(key) ^ hash_of(static_cast<std::uint64_t>(key >> 64)));
}

// A hash map from words, in one array. Unlike std::unordered_map it allocates nothing for an entry,
// which makes Tetris's `path` on the empty field a tenth faster. No key may have all bits set.
template <class Key, class Value = std::monostate>
class FlatMap {
 public:
  // The key's value, and whether it was added just now. The next addition may move the value.
  std::pair<Value*, bool> add(Key key, Value value = {}) {
    if (2 * size_ >= slots_.size()) {
      grow();
    }

    Slot& slot = slots_[place_of(key)];
    const bool is_new = slot.key == unused;
    if (is_new) {
      slot = {key, value};
      ++size_;
    }
    return {&slot.value, is_new};
  }

  // Null if the key is not there.
  const Value* find(Key key) const {
    const Slot& slot = slots_[place_of(key)];
    return slot.key == unused ? nullptr : &slot.value;
  }

  std::size_t size() const { return size_; }

  // Room that was hardly used is given up, so that the next call is quick too.
  void clear() {
    if (size_ > 0) {
      const bool is_sparse = slots_.size() > std::max(fewest_slots, 16 * size_);
      slots_.assign(is_sparse ? slots_.size() / 2 : slots_.size(), Slot());
      size_ = 0;
    }
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Slot& slot : slots_) {
      if (slot.key != unused) {
        visit(slot.key, slot.value);
      }
    }
  }

 private:
  static constexpr Key unused = ~Key{0};
  static constexpr std::size_t fewest_slots = 32;

  struct Slot {
    Key key = unused;
    [[no_unique_address]] Value value = {};
  };

  std::size_t place_of(Key key) const {
    std::size_t place = hash_of(key) >> (std::countl_zero(slots_.size()) + 1);
    while (slots_[place].key != key && slots_[place].key != unused) {
      place = (place + 1) & (slots_.size() - 1);
    }
    return place;
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.key != unused) {
        slots_[place_of(slot.key)] = slot;
      }
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(fewest_slots);
  std::size_t size_ = 0;
};

}  // namespace perflab
