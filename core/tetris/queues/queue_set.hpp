#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace perflab::tetris {

// Some of a graph's queues, with a bit for each number.
struct QueueSet {
  static constexpr int word_size = 64;

  static std::uint64_t words_for(std::uint64_t queues) {
    return (queues + word_size - 1) / word_size;
  }

  bool contains(std::uint64_t number) const {
    return ((words[number / word_size] >> (number % word_size)) & 1) != 0;
  }

  std::uint64_t size() const {
    std::uint64_t size = 0;
    for (const std::uint64_t word : words) {
      size += std::popcount(word);
    }
    return size;
  }

  // The sets must belong to the same graph.
  QueueSet& operator|=(const QueueSet& other) {
    for (std::size_t index = 0; index < words.size(); ++index) {
      words[index] |= other.words[index];
    }
    return *this;
  }

  QueueSet& operator&=(const QueueSet& other) {
    for (std::size_t index = 0; index < words.size(); ++index) {
      words[index] &= other.words[index];
    }
    return *this;
  }

  QueueSet& operator-=(const QueueSet& other) {
    for (std::size_t index = 0; index < words.size(); ++index) {
      words[index] &= ~other.words[index];
    }
    return *this;
  }

  bool includes(const QueueSet& other) const {
    return std::ranges::equal(words, other.words,
                              [](auto own, auto more) { return (more & ~own) == 0; });
  }

  bool operator==(const QueueSet&) const = default;

  std::vector<std::uint64_t> words;
};

}  // namespace perflab::tetris
