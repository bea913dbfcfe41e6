#include <algorithm>

#include "mastermind/kernels/for_pegs.hpp"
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
  pegs_of_.resize(secrets.size());

  // A byte may alias any member, so the loop works on copies.
  WrappedPegs* const pegs_of = pegs_of_.data();
  std::uint8_t* const counts = counts_.row(0);
  const std::size_t stride = counts_.stride();

  colors_ = for_pegs(pegs, [=](auto fixed) {
    unsigned used = 0;
    for (std::size_t index = 0; index < secrets.size(); ++index) {
      const Code secret = secrets[index];
      for (int place = 0; place < fixed + 4; ++place) {
        pegs_of[index][place] = static_cast<std::uint8_t>(secret.color_at(place % fixed));
      }
      for (int peg = 0; peg < fixed; ++peg) {
        ++counts[(secret.color_at(peg) * stride) + index];
        used |= 1U << secret.color_at(peg);
      }
    }
    return static_cast<ColorSet>(used);
  });
}

}  // namespace perflab::mastermind
