#pragma once

#include <cstdint>
#include <vector>

#include "common/flat_map.hpp"

namespace perflab::tetris {

// What is known of positions, with a bit for each of up to 64 queues. A position is a state of the
// game and a word about the queues. It takes the place of any other with its hash, so the memo
// forgets, but is never wrong.
template <class State>
class Memo {
 public:
  struct Known {
    std::uint64_t examined = 0;
    std::uint64_t won = 0;
  };

  // With 0 bits it is off.
  explicit Memo(int bits) : bits_(bits), entries_(bits == 0 ? 0 : std::size_t{1} << bits) {}

  Known find(State state, std::uint64_t about_queues) const {
    if (bits_ == 0) {
      return {};
    }
    const Entry& entry = entries_[place_of(state, about_queues)];
    return entry.state == state && entry.about_queues == about_queues ? entry.known : Known();
  }

  void store(State state, std::uint64_t about_queues, Known known) {
    if (bits_ != 0) {
      entries_[place_of(state, about_queues)] = {state, about_queues, known};
    }
  }

 private:
  struct Entry {
    State state = 0;
    std::uint64_t about_queues = 0;
    Known known;
  };

  std::size_t place_of(State state, std::uint64_t about_queues) const {
    return hash_of(hash_of(state) + about_queues) >> (64 - bits_);
  }

  int bits_;
  std::vector<Entry> entries_;
};

// A small search would spend longer on clearing a large memo than on searching.
constexpr int memo_bits_for(int pieces) { return std::clamp((2 * pieces) + 2, 8, 20); }

}  // namespace perflab::tetris
