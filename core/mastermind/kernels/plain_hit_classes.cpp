#include <algorithm>

#include "mastermind/kernels/least_largest.hpp"

namespace perflab::mastermind::plain {
namespace {

int hits_of(const SecretTable& secrets, std::size_t secret, const Multiset& multiset) {
  int hits = 0;
  for (int place = 0; place < secrets.pegs(); ++place) {
    hits += std::min(secrets.counts_of(multiset.colors[place])[secret], multiset.counts[place]);
  }
  return hits;
}

void measure(const SecretTable& secrets, std::span<const Multiset* const> multisets,
             std::span<ClassSizes> sizes) {
  for (std::size_t index = 0; index < multisets.size(); ++index) {
    sizes[index] = {};
    for (std::size_t secret = 0; secret < secrets.size(); ++secret) {
      ++sizes[index][hits_of(secrets, secret, *multisets[index])];
    }
  }
}

void classify(const SecretTable& secrets, const Multiset& multiset, std::uint8_t* hits) {
  for (std::size_t secret = 0; secret < secrets.size(); ++secret) {
    hits[secret] = static_cast<std::uint8_t>(hits_of(secrets, secret, multiset));
  }
}

std::size_t list(std::span<const std::uint8_t> hits, int wanted, std::uint32_t* secrets) {
  std::size_t count = 0;
  for (std::uint32_t secret = 0; secret < hits.size(); ++secret) {
    if (hits[secret] == wanted) {
      secrets[count++] = secret;
    }
  }
  return count;
}

ClassSizes split_by_blacks(const SecretTable& secrets, const HitClass& hit_class,
                           const LabelRows& block, std::size_t lane) {
  const int pegs = secrets.pegs();
  std::array<std::uint8_t, max_pegs> guess{};
  for (int peg = 0; peg < pegs; ++peg) {
    guess[peg] = block.palette[block.labels[(peg * block.stride) + lane]];
  }

  ClassSizes sizes{};
  for (const std::uint32_t secret : hit_class.secrets) {
    int black = 0;
    for (int peg = 0; peg < pegs; ++peg) {
      black += secrets.pegs_of(secret)[peg] == guess[peg] ? 1 : 0;
    }
    ++sizes[black];
  }
  return sizes;
}

int add_part(int bound, int size, const Tangents& tangents) {
  int cost = 0;
  for (const Tangents::Line& line : tangents.lines) {
    cost = std::max(cost, (line.slope * size) - line.offset);
  }
  return tangents.takes_largest ? std::max(bound, cost) : bound + cost;
}

bool split(const SecretTable& secrets, const HitClass& hit_class, const Tangents& tangents,
           std::uint16_t budget, GuessBlock& block) {
  bool any_left = false;

  for (std::size_t lane = 0; lane < block.count; ++lane) {
    int bound = block.bounds[lane];
    if (bound == GuessBlock::dropped) {
      continue;
    }

    const ClassSizes sizes = split_by_blacks(secrets, hit_class, block, lane);
    for (int black = 0; black <= hit_class.hits; ++black) {
      block.sizes[hit_class.hits][black][lane] = static_cast<std::uint16_t>(sizes[black]);
      bound = add_part(bound, static_cast<int>(sizes[black]), tangents);
    }

    block.bounds[lane] = bound <= budget ? static_cast<std::uint16_t>(bound) : GuessBlock::dropped;
    any_left = any_left || bound <= budget;
  }
  return any_left;
}

LeastLargest least_largest(const SecretTable& secrets, const Multiset& multiset,
                           const LabelRows& arrangements, int allowed) {
  std::array<std::vector<std::uint32_t>, max_pegs + 1> classes;
  for (std::uint32_t secret = 0; secret < secrets.size(); ++secret) {
    classes[hits_of(secrets, secret, multiset)].push_back(secret);
  }

  LeastLargest best;
  for (std::size_t lane = 0; lane < arrangements.count; ++lane) {
    LeastLargest guess{.largest_part = 0, .lane = lane};
    for (int hits = 0; hits <= secrets.pegs(); ++hits) {
      const ClassSizes sizes = split_by_blacks(secrets, {classes[hits]}, arrangements, lane);
      guess.largest_part = std::max(guess.largest_part, static_cast<int>(std::ranges::max(sizes)));
      guess.is_outsider = sizes[secrets.pegs()] == 0;
    }
    best = guess.largest_part <= allowed ? std::min(best, guess) : best;
  }
  return best;
}

}  // namespace

LeastLargestKernel least_largest_kernel(int /*pegs*/) { return least_largest; }

ClassKernels class_kernels(int /*pegs*/) {
  return {.measure = measure, .classify = classify, .list = list};
}

SplitKernels split_kernels(int /*pegs*/, bool /*by_slices*/) {
  return {.slice = nullptr, .split = split};
}

}  // namespace perflab::mastermind::plain
