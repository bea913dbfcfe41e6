// The order in which alpha-beta tries one snake's moves.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "snake/simulator/bits.hpp"
#include "snake/simulator/moves.hpp"

namespace perflab::snake {

// How often each move from each square has been the best, anywhere in the search.
template <class Form>
class History {
 public:
  void reward(int seat, Square from, Move move, int plies_left) {
    counts_[seat][from][static_cast<int>(move)] += plies_left * plies_left;
  }

  // An insertion sort, since std::stable_sort allocates.
  void sort(int seat, Square from, MoveList& list) const {
    const auto count = [&](int index) {
      return counts_[seat][from][static_cast<int>(list.moves[index])];
    };
    for (int next = 1; next < std::min<int>(list.size, 4); ++next) {
      for (int index = next; index > 0 && count(index) > count(index - 1); --index) {
        std::swap(list.moves[index], list.moves[index - 1]);
      }
    }
  }

 private:
  using BySquare = std::array<std::array<std::uint32_t, 4>, Form::Bits::capacity>;

  std::array<BySquare, Form::seats> counts_{};
};

inline void put_first(MoveList& list, Move first) {
  for (int index = std::min<int>(list.size, 4) - 1; index > 0; --index) {
    if (list.moves[index] == first) {
      std::swap(list.moves[index], list.moves[index - 1]);
    }
  }
}

}  // namespace perflab::snake
