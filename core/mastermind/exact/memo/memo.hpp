#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "mastermind/exact/memo/memo_table.hpp"

namespace perflab::mastermind {

// The lower bounds and exact costs found so far, for all threads. A set's cost does not depend
// on the guesses that led to it, so an entry serves wherever the set turns up again.
class Memo {
 public:
  static constexpr std::size_t default_max_entries = std::size_t{1} << 25;

  // With `max_entries`, a power of two, the memo is full, and forgets small sets for new ones.
  // Each seed gives other keys.
  explicit Memo(std::size_t code_count, std::size_t max_entries = default_max_entries,
                std::uint64_t seed = 0);

  const SetKey& key_of_secret(CodeIndex secret) const { return secret_keys_[secret]; }

  // The key of the empty set. Costs under different limits must be kept apart, but a set never
  // needs more guesses than it has secrets, so all higher limits are one.
  static SetKey key_of_limit(std::size_t size, int guesses_left);

  std::optional<Estimate> find(const SetKey& key) const;

  // A weaker estimate than the memo has is ignored.
  void store(const SetKey& key, Estimate estimate);
  void store(const MemoEntry& entry);

  // The most sets that it keeps.
  std::size_t capacity() const { return shard_count * shards_.front().table.capacity(); }

  // Grows at once to the size that this many sets would give it.
  void reserve(std::size_t sets);

  // Other threads may go on storing meanwhile.
  void for_each(const std::function<void(const MemoEntry&)>& visit) const;

 private:
  // Each key belongs to one shard, so that threads seldom wait for each other.
  struct alignas(cache_line) Shard {
    explicit Shard(std::size_t max_entries) : table(max_entries) {}

    mutable std::mutex mutex;
    MemoTable table;
  };

  static constexpr std::size_t shard_count = 16;

  std::vector<SetKey> secret_keys_;
  std::deque<Shard> shards_;
};

}  // namespace perflab::mastermind
