#include "mastermind/exact/bounds/shortlist.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

namespace perflab::mastermind {

void Shortlist::open(const Rules& rules, const Guesses& guesses, std::span<const CodeIndex> secrets,
                     std::size_t max_bytes) {
  rules_ = rules;
  guesses_ = guesses;

  secrets_.clear();
  row_of_secret_.resize(guesses.codes.size());
  for (const CodeIndex secret : secrets) {
    row_of_secret_[secret] = static_cast<CodeIndex>(secrets_.size());
    secrets_.emplace_back(guesses.codes[secret], rules.pegs);
  }

  const std::size_t all_rows = secrets.size() * round_up(guesses.codes.size(), batch_width);
  if (capacity_ < std::min(all_rows, max_bytes)) {
    // From this size on, the rows get one huge page instead of hundreds of small ones.
    constexpr std::size_t huge_enough = std::size_t{1} << 20;
    const std::size_t wanted =
        all_rows > huge_enough / 8 ? std::max(all_rows, huge_enough) : all_rows;

    capacity_ = std::min(std::bit_ceil(wanted), max_bytes);
    batches_ = {};
    batches_ = AlignedBytes(capacity_);
  }
  ceilings_.clear();

  marks_.resize(guesses.parts.size() / 64);
  next_word_ = marks_.size();
  tier_ = guesses.most_parts + 1;
  find_next_guess();
}

std::optional<int> Shortlist::most_parts(std::span<const CodeIndex> subset, int enough,
                                         int few_enough) {
  if (capacity_ == 0) {
    return std::nullopt;
  }

  subset_rows_.resize(subset.size());
  for (std::size_t row = 0; row < subset.size(); ++row) {
    assert(row_of_secret_[subset[row]] < secrets_.size());
    subset_rows_[row] = batches_.data() + (row_of_secret_[subset[row]] * batch_width);
  }

  BatchScan scan{.rows = subset_rows_,
                 .batch_stride = secrets_.size() * batch_width,
                 .ceilings = ceilings_,
                 .pegs = rules_.pegs,
                 .few_enough = few_enough,
                 .enough = enough};
  while (true) {
    scan_batches(scan);

    const int ceiling = scan.next_batch < ceilings_.size() ? ceilings_[scan.next_batch] : tier_;
    if (!scan.goes_on_at(ceiling)) {
      return std::min(std::max(scan.most, ceiling), enough);
    }
    if (!add_batch()) {
      return std::nullopt;
    }
    scan.ceilings = ceilings_;
  }
}

// Moves on to a word with a mark, in this tier or a lower one. Tier 0 is the end.
void Shortlist::find_next_guess() {
  while (tier_ > 0) {
    while (next_word_ < marks_.size() && marks_[next_word_] == 0) {
      ++next_word_;
    }
    if (next_word_ < marks_.size()) {
      return;
    }

    --tier_;
    mark_equal(guesses_.parts, static_cast<std::uint8_t>(tier_), marks_);
    next_word_ = 0;
  }
}

bool Shortlist::add_batch() {
  const std::size_t batch_bytes = secrets_.size() * batch_width;
  const std::size_t start = ceilings_.size() * batch_bytes;
  if (start + batch_bytes > capacity_) {
    return false;
  }
  ceilings_.push_back(static_cast<std::uint8_t>(tier_));

  std::array<Code, batch_width> batch;
  std::size_t count = 0;
  while (count < batch_width && tier_ > 0) {
    std::uint64_t word = marks_[next_word_];
    for (; word != 0 && count < batch_width; word &= word - 1) {
      batch[count++] = guesses_.codes[(64 * next_word_) + std::countr_zero(word)];
    }
    marks_[next_word_] = word;
    find_next_guess();
  }

  // The last batch is filled up with a guess that it has already.
  std::ranges::fill(std::span(batch).subspan(count), batch.front());

  score_batch({.secrets = secrets_, .guesses = batch, .pegs = rules_.pegs, .colors = rules_.colors},
              batches_.data() + start);
  scores_ += batch_bytes;
  return true;
}

}  // namespace perflab::mastermind
