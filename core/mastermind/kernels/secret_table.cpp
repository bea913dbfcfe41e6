#include <algorithm>

#include "mastermind/kernels/hit_classes.hpp"

namespace perflab::mastermind {

void SecretTable::load(std::span<const Code> secrets, int pegs, int colors) {
  const std::size_t width = round_up(secrets.size(), cache_line);
  const std::size_t rows = colors + 1;
  if (counts_.stride() < width || counts_.rows() < rows) {
    counts_ = ByteMatrix(rows, width, Alignment::columns_64);
  }
  for (int color = 1; color <= colors; ++color) {
    std::fill_n(counts_.row(color), width, 0);
  }

  pegs_ = pegs;
  colors_ = 0;
  pegs_of_.resize(secrets.size());

  for (std::size_t index = 0; index < secrets.size(); ++index) {
    WrappedPegs& wrapped = pegs_of_[index];
    for (int peg = 0; peg < pegs; ++peg) {
      const int color = secrets[index].color_at(peg);
      wrapped[peg] = static_cast<std::uint8_t>(color);
      ++counts_.row(color)[index];
      colors_ |= static_cast<ColorSet>(1U << color);
    }
    for (std::size_t place = 0; place < 4; ++place) {
      wrapped[pegs + place] = wrapped[place];
    }
  }
}

}  // namespace perflab::mastermind
