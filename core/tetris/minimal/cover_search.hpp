// Finds a minimum cover by branch and bound, a step at a time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tetris/minimal/prices.hpp"

namespace perflab::tetris {

class CoverSearch {
 public:
  // `first_cover` is the one to beat.
  CoverSearch(Needs needs, std::size_t solutions, Choice first_cover);

  bool is_done() const { return branches_.empty(); }
  void step();

  const Choice& best() const { return best_; }
  std::size_t lower_bound() const;

  // Each branch counts as half of its parent.
  double share_done() const;

  std::vector<std::uint64_t> state() const;

  // Goes on from a state. One that belongs to other needs, or is malformed, is ignored.
  void resume(std::span<const std::uint64_t> state);

 private:
  // The covers that have all the taken solutions, and otherwise only free ones.
  struct Branch {
    Choice taken;
    Choice free;
    std::uint32_t bound = 0;
    std::uint32_t depth = 0;
  };

  // The needs that the taken solutions miss, in terms of places in the list of free ones.
  struct Rest {
    Needs needs;
    std::vector<std::size_t> numbers;
  };

  Rest rest_of(const Branch& branch) const;
  Relaxation relax_rest(const Branch& branch, const Rest& rest);
  bool settle(Branch& branch, const Rest& rest, const Relaxation& relaxation) const;
  void split(Branch branch, const Rest& rest, const Relaxation& relaxation);
  void offer(const Branch& branch, const Choice& places);

  std::uint64_t fingerprint() const;

  Needs needs_;
  std::size_t solutions_;
  Choice best_;

  std::vector<Branch> branches_;

  // By need. Each branch starts from those of the one before.
  std::vector<double> prices_;
};

}  // namespace perflab::tetris
