#include "mastermind/multiset_index.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace perflab::mastermind {

MultisetIndex::MultisetIndex(const CodeList& codes) : pegs_(codes.pegs()) {
  number_multisets(codes);
  sort_arrangements();
  count_hits(codes);
}

void MultisetIndex::number_multisets(const CodeList& codes) {
  std::unordered_map<std::uint64_t, MultisetId> by_counts;
  multiset_of_.resize(codes.size());
  pegs_of_.resize(codes.size());

  for (std::size_t index = 0; index < codes.size(); ++index) {
    const Codeword& code = codes[index];
    const auto [entry, is_new] = by_counts.try_emplace(code.nibble_counts, by_counts.size());
    if (is_new) {
      colors_.push_back(code.colors);
    }

    multiset_of_[index] = entry->second;
    for (int peg = 0; peg < max_pegs; ++peg) {
      pegs_of_[index][peg] = static_cast<std::uint8_t>(code.code.color_at(peg));
    }
  }
}

void MultisetIndex::sort_arrangements() {
  starts_.resize(size() + 1);
  for (const MultisetId multiset : multiset_of_) {
    ++starts_[multiset + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

  const std::size_t codes = multiset_of_.size();
  arrangements_.resize(codes);
  arranged_pegs_ = ByteMatrix(pegs_, codes, Alignment::columns_64);

  std::vector<std::size_t> ends = starts_;
  for (std::size_t code = 0; code < codes; ++code) {
    const std::size_t place = ends[multiset_of_[code]]++;
    arrangements_[place] = static_cast<CodeIndex>(code);
    for (int peg = 0; peg < pegs_; ++peg) {
      arranged_pegs_.row(peg)[place] = pegs_of_[code][peg];
    }
  }
}

// A colour hits as often as the multiset with less of it has it.
void MultisetIndex::count_hits(const CodeList& codes) {
  ByteMatrix counts(max_colors + 1, size(), Alignment::columns_64);
  for (std::size_t multiset = 0; multiset < size(); ++multiset) {
    for (int color = 1; color <= max_colors; ++color) {
      counts.row(color)[multiset] = codes[arrangements_[starts_[multiset]]].counts[color];
    }
  }

  const std::size_t width = padded_size();
  hits_ = ByteMatrix(size(), width, Alignment::columns_64);
  for (std::size_t multiset = 0; multiset < size(); ++multiset) {
    std::uint8_t* const hits = hits_.row(multiset);
    for (int color = 1; color <= max_colors; ++color) {
      const std::uint8_t* const others = counts.row(color);
      const std::uint8_t own = others[multiset];
      for (std::size_t other = 0; own > 0 && other < width; ++other) {
        hits[other] += std::min(own, others[other]);
      }
    }
  }
}

}  // namespace perflab::mastermind
