#include "mastermind/heuristic/multisets.hpp"

#include <algorithm>

namespace perflab::mastermind {
namespace {

Multiset multiset_of(Code lowest, int pegs) {
  Multiset multiset{.lowest = lowest, .used = lowest.colors()};
  multiset.colors.fill(1);

  int place = 0;
  for (int peg = pegs - 1; peg >= 0; --peg) {
    multiset.colors[place] = static_cast<std::uint8_t>(lowest.color_at(peg));
    ++multiset.counts[place];

    if (peg > 0 && lowest.color_at(peg) != lowest.color_at(peg - 1)) {
      multiset.shape |= static_cast<std::uint8_t>(1U << (peg - 1));
      ++place;
    }
  }
  return multiset;
}

std::vector<Code> labelled_arrangements(const Multiset& multiset, int lowest_leader) {
  std::vector<int> labels;
  for (int place = 0; place < max_pegs; ++place) {
    labels.insert(labels.end(), multiset.counts[place], place + 1);
  }

  std::vector<Code> codes;
  for (bool is_new = true; is_new; is_new = std::ranges::next_permutation(labels).found) {
    Code code;
    for (const int label : labels) {
      code = code.followed_by(label);
    }
    if (multiset.colors[labels.front() - 1] >= lowest_leader) {
      codes.push_back(code);
    }
  }
  return codes;
}

}  // namespace

void Arrangements::assign(std::span<const Code> codes, int pegs) {
  codes_.assign(codes.begin(), codes.end());

  const std::size_t width = round_up(codes.size(), cache_line);
  if (labels_.stride() < width) {
    labels_ = ByteMatrix(max_pegs, width, Alignment::columns_64);
  }

  for (int peg = 0; peg < pegs; ++peg) {
    std::uint8_t* const labels = labels_.row(peg);
    for (std::size_t lane = 0; lane < codes.size(); ++lane) {
      labels[lane] = static_cast<std::uint8_t>(codes[lane].color_at(peg));
    }
    std::fill(labels + codes.size(), labels + width,
              codes.empty() ? 0 : codes.back().color_at(peg));
  }
}

void Arrangements::open(std::size_t first, GuessBlock& block) const {
  block.labels = labels_.row(0) + first;
  block.stride = labels_.stride();
  block.count = std::min(GuessBlock::capacity, size() - first);
  block.bounds = {};
}

Palette palette_of(const Multiset& multiset) {
  Palette palette{};
  std::ranges::copy(multiset.colors, palette.begin() + 1);
  return palette;
}

Code painted(Code labels, const Palette& palette) {
  std::uint32_t nibbles = 0;
  for (int peg = 0; peg < max_pegs; ++peg) {
    nibbles |= std::uint32_t{palette[labels.color_at(peg)]} << (4 * peg);
  }
  return Code(nibbles);
}

Code labels_of(Code code, const Multiset& multiset) {
  Palette labels{};
  for (int place = 0; place < max_pegs && multiset.counts[place] > 0; ++place) {
    labels[multiset.colors[place]] = static_cast<std::uint8_t>(place + 1);
  }
  return painted(code, labels);
}

Multisets::Multisets(const Rules& rules)
    : lowest_leader_(rules.leading_zero ? 1 : 2), by_kind_(std::size_t{1} << rules.pegs) {
  append_from(rules, Code(), rules.pegs);
  lay_out_columns(rules.colors);

  for (const Multiset& multiset : multisets_) {
    Arrangements& arrangements = by_kind_[kind_of(multiset)];
    if (arrangements.size() == 0) {
      arrangements.assign(labelled_arrangements(multiset, lowest_leader_), rules.pegs);
    }
  }
}

void Multisets::lay_out_columns(int colors) {
  columns_ = ByteMatrix(column_of(colors, max_pegs) + 1, multisets_.size(), Alignment::columns_64);

  for (std::size_t index = 0; index < multisets_.size(); ++index) {
    const Multiset& multiset = multisets_[index];
    for (int place = 0; place < max_pegs; ++place) {
      for (int count = 1; count <= multiset.counts[place]; ++count) {
        columns_.row(column_of(multiset.colors[place], count))[index] = 1;
      }
    }
  }
}

void Multisets::append_from(const Rules& rules, Code start, int pegs_left) {
  if (pegs_left == 0) {
    if (start.color_at(0) >= lowest_leader_) {
      multisets_.push_back(multiset_of(start, rules.pegs));
    }
    return;
  }

  const int last = start.color_at(0);
  for (int color = rules.repeats ? std::max(last, 1) : last + 1; color <= rules.colors; ++color) {
    append_from(rules, start.followed_by(color), pegs_left - 1);
  }
}

}  // namespace perflab::mastermind
