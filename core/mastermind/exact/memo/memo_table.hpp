#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "common/aligned_bytes.hpp"
#include "mastermind/exact/bounds/cost.hpp"
#include "mastermind/exact/memo/set_key.hpp"

namespace perflab::mastermind {

struct MemoEntry {
  SetKey key;
  Cost cost = 0;
  std::uint16_t secrets = 0;  // The size of the set, which stands for the work that it took.
  bool exact = false;
  bool used = false;
};

// A hash table of estimates for one thread. It doubles up to `max_entries`, a power of two, and
// then forgets a small set for each new one.
class MemoTable {
 public:
  explicit MemoTable(std::size_t max_entries);

  std::optional<Estimate> find(const SetKey& key) const;

  // Keeps what it has for the set, if that says more.
  void store(const MemoEntry& entry);

  // The most sets that it keeps.
  std::size_t capacity() const { return max_entries_ / 4 * 3; }

  // Grows at once to the size that this many sets would give it.
  void reserve(std::size_t sets);

  // The unused entries too.
  std::span<const MemoEntry> entries() const { return entries_; }

 private:
  std::size_t home_of(const SetKey& key) const { return key.low & (entries_.size() - 1); }
  std::size_t after(std::size_t slot) const { return (slot + 1) & (entries_.size() - 1); }
  std::size_t slot_of(const SetKey& key) const;
  std::size_t smallest_near(std::size_t slot) const;
  void erase(std::size_t slot);
  void resize(std::size_t entry_count);

  AlignedBytes storage_;  // Zeroed, which is an unused entry, and in huge pages.
  std::span<MemoEntry> entries_;
  std::size_t max_entries_;
  std::size_t used_ = 0;
};

}  // namespace perflab::mastermind
