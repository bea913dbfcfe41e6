#include <algorithm>
#include <bit>

#include "mastermind/kernels/shortlist.hpp"

namespace perflab::mastermind::plain {

Rank rank_parts(std::span<const std::uint16_t> sizes, const RankingRule& rule, unsigned scale) {
  unsigned excess = 0;
  unsigned spread = 0;
  unsigned largest = 0;

  for (const unsigned size : sizes) {
    for (const unsigned threshold : rule.thresholds) {
      excess += std::max(size, threshold) - threshold;
    }
    spread += ((size * scale) * (size * scale)) >> 16;
    largest = std::max(largest, size);
  }

  excess = largest > rule.largest_part ? Rank::ruled_out : std::min(excess, Rank::ruled_out - 1U);
  return {.excess = static_cast<std::uint16_t>(excess),
          .spread = static_cast<std::uint16_t>(spread)};
}

namespace {

int parts_of_column(std::span<const Score* const> rows, std::size_t column, int pegs) {
  std::uint64_t seen = 0;
  for (const Score* row : rows) {
    seen |= std::uint64_t{1} << row[column];
  }
  return std::popcount(seen) + static_cast<int>(seen >> winning_score(pegs));
}

}  // namespace

int most_parts(const ScoreRows& scores, int enough) {
  int most = 0;
  for (std::size_t column = 0; column < scores.columns && most < enough; ++column) {
    most = std::max(most, parts_of_column(scores.rows, column, scores.pegs));
  }
  return std::min(most, enough);
}

int count_parts(const ScoreRows& scores, std::span<std::uint8_t> parts) {
  int most = 0;
  for (std::size_t column = 0; column < scores.columns; ++column) {
    parts[column] = static_cast<std::uint8_t>(parts_of_column(scores.rows, column, scores.pegs));
    most = std::max<int>(most, parts[column]);
  }
  return most;
}

void scan_batches(BatchScan& scan) {
  while (scan.next_batch < scan.ceilings.size() &&
         scan.goes_on_at(scan.ceilings[scan.next_batch])) {
    const std::size_t start = scan.next_batch++ * scan.batch_stride;
    for (std::size_t column = start; column < start + batch_width; ++column) {
      scan.most = std::max(scan.most, parts_of_column(scan.rows, column, scan.pegs));
    }
  }
}

void rank_guesses(const ScoreRows& scores, const RankingRule& rule, std::span<Rank> ranks) {
  const Score win = winning_score(scores.pegs);
  const unsigned scale = spread_scale(scores.rows.size());

  for (std::size_t column = 0; column < scores.columns; ++column) {
    std::array<std::uint16_t, score_limit> sizes{};
    for (const Score* row : scores.rows) {
      ++sizes[row[column]];
    }
    ranks[column] = rank_parts(std::span(sizes).first(win), rule, scale);
  }
}

}  // namespace perflab::mastermind::plain
