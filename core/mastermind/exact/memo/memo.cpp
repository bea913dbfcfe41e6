#include "mastermind/exact/memo/memo.hpp"

#include <utility>

namespace perflab::mastermind {

Memo::Memo(std::size_t code_count, std::size_t max_entries, std::uint64_t seed)
    : secret_keys_(code_count) {
  for (std::size_t shard = 0; shard < shard_count; ++shard) {
    shards_.emplace_back(max_entries / shard_count);
  }

  Random random(0x5EC2E75EC2E75EC2 ^ seed);
  for (SetKey& key : secret_keys_) {
    key = SetKey::drawn_from(random);
  }
}

SetKey Memo::key_of_limit(std::size_t size, int guesses_left) {
  if (std::cmp_greater_equal(guesses_left, size)) {
    return {};
  }

  Random random(static_cast<std::uint64_t>(guesses_left));
  return SetKey::drawn_from(random);
}

std::optional<Estimate> Memo::find(const SetKey& key) const {
  const Shard& shard = shards_[key.high % shard_count];
  const std::scoped_lock lock(shard.mutex);
  return shard.table.find(key);
}

void Memo::store(const SetKey& key, Estimate estimate) {
  store({.key = key, .cost = estimate.cost, .exact = estimate.exact});
}

void Memo::store(const MemoEntry& entry) {
  Shard& shard = shards_[entry.key.high % shard_count];
  const std::scoped_lock lock(shard.mutex);
  shard.table.store(entry);
}

void Memo::reserve(std::size_t sets) {
  for (Shard& shard : shards_) {
    const std::scoped_lock lock(shard.mutex);
    shard.table.reserve(sets / shard_count);
  }
}

void Memo::for_each(const std::function<void(const MemoEntry&)>& visit) const {
  for (const Shard& shard : shards_) {
    const std::scoped_lock lock(shard.mutex);
    for (const MemoEntry& entry : shard.table.entries()) {
      if (entry.used) {
        visit(entry);
      }
    }
  }
}

}  // namespace perflab::mastermind
