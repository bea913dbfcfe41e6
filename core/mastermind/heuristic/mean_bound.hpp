// A class can only be split evenly by a guess that gives its secrets many blacks. With few, most
// of them have none or one, and those parts are large. So the mean of the blacks bounds the cost.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "mastermind/heuristic/problem.hpp"

namespace perflab::mastermind {

class MeanBound {
 public:
  // Means are whole numbers, in units of 1 / one_black.
  static constexpr int one_black = 1024;

  // The least that one class can cost, as a PartCost counts it. It falls as the mean rises.
  class OfClass {
   public:
    OfClass() = default;
    OfClass(const std::vector<double>& shares, double scale, double base)
        : shares_(&shares), scale_(scale), base_(base) {}

    double at_mean(int mean) const {
      const std::size_t step = (mean + step_size - 1) / step_size;
      return cost_of((*shares_)[std::min(step, shares_->size() - 1)]);
    }

    // No lower mean has a cost within the allowance.
    int least_mean_for(double allowance) const;

   private:
    double cost_of(double share) const { return base_ + (scale_ * share); }

    const std::vector<double>* shares_ = nullptr;
    double scale_ = 0;
    double base_ = 0;
  };

  // The parts of a large set are seldom empty, so `most_parts` has no such bound.
  static bool exists_for(Heuristic heuristic);

  MeanBound(Heuristic heuristic, int pegs);

  OfClass of_class(int hits, std::uint32_t size) const;

 private:
  static constexpr int step_size = 4;

  Heuristic heuristic_;

  // By hits and steps of the mean: the least cost of a class of size 1, if it could be split.
  std::array<std::vector<double>, max_pegs + 1> shares_;
};

}  // namespace perflab::mastermind
