#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "mastermind/kernels/split.hpp"

namespace perflab::mastermind {

// The partitions that a node has tried. Two guesses with the same parts and the same winning
// secret, if any, leave the same work, so only the first is searched. Equal part *sizes* would
// not be enough, and neither would equal hashes: partitions are compared whole.
class SeenPartitions {
 public:
  // Starts a node. Call it before the first insert.
  void clear();

  // Records the partition that a guess makes, and tells whether it is new.
  bool insert(const Replies& replies);

 private:
  static constexpr std::int32_t none = -1;

  struct Link {
    std::uint64_t hash;
    std::int32_t earlier;  // The previous partition in the same bucket.
  };

  std::string labels_;  // For each partition, the part of each secret.
  std::vector<Link> links_;
  std::array<std::int32_t, 256> latest_in_bucket_{};
};

}  // namespace perflab::mastermind
