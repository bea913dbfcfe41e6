#pragma once

#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

#include "common/word_file.hpp"
#include "tetris/placement.hpp"
#include "tetris/store/bit_spool.hpp"

namespace perflab::tetris {

struct Solution {
  // In no order that matters.
  std::vector<Placement> placements;

  // The pieces that some queue is left with, or `no_save`.
  PieceSet saves = 0;

  // The queues that can build it, or 0 if they have not been counted.
  std::uint32_t queues = 0;

  bool operator==(const Solution&) const = default;
};

// Solutions in a few bytes each, of which only the last few megabytes are in memory. Each keeps
// only the placements that follow the start that it shares with the one before.
class SolutionList {
 public:
  explicit SolutionList(int height) : height_(height) {}

  void add(const Solution& solution);
  void add_all(const SolutionList& other);

  std::uint64_t size() const { return size_; }

  class Iterator {
   public:
    explicit Iterator(const SolutionList& list) : list_(&list), bits_(list.bits_) { ++*this; }

    // Valid until the next step.
    const Solution& operator*() const { return solution_; }

    Iterator& operator++();
    bool operator==(std::default_sentinel_t /*end*/) const { return read_ > list_->size_; }

   private:
    const SolutionList* list_;
    BitSpool::Reader bits_;
    std::uint64_t read_ = 0;
    Solution solution_;
  };

  Iterator begin() const { return Iterator(*this); }
  static std::default_sentinel_t end() { return {}; }

  void write(WordWriter& writer) const;

  // Refuses a list with a solution that does not lie on the open cells.
  static SolutionList read(WordReader& reader, int height, Wide open);

 private:
  int height_;
  std::uint64_t size_ = 0;
  BitSpool bits_;
  std::vector<Placement> last_;
};

}  // namespace perflab::tetris
