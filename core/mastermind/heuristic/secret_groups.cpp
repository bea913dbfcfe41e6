#include "mastermind/heuristic/secret_groups.hpp"

namespace perflab::mastermind {

void SecretGroups::load(std::span<const Code> secrets, int pegs, int colors, bool takes_census) {
  colors_ = colors;
  group_by_counts_.clear();
  samples_.clear();
  sizes_.clear();
  census_.clear();

  for (const Code secret : secrets) {
    std::uint64_t counts = 0;
    for (int peg = 0; peg < pegs; ++peg) {
      counts += std::uint64_t{1} << (4 * secret.color_at(peg));
    }

    const auto [entry, is_new] =
        group_by_counts_.add(counts, static_cast<std::uint32_t>(samples_.size()));
    if (is_new) {
      samples_.push_back(secret);
      sizes_.push_back(0);
      census_.resize(takes_census ? census_.size() + colors_ : 0);
    }

    const std::size_t group = *entry;
    ++sizes_[group];
    for (int peg = 0; takes_census && peg < pegs; ++peg) {
      ++census_[(group * colors_) + secret.color_at(peg) - 1][peg];
    }
  }
}

}  // namespace perflab::mastermind
