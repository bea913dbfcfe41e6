#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/aligned_bytes.hpp"
#include "mastermind/kernels/shortlist.hpp"
#include "mastermind/rules.hpp"

namespace perflab::mastermind {

// Finds the most parts that any guess makes of each subset of one set.
//
// No guess makes more parts of a subset than of the set. So the guesses are taken in descending
// order of their parts of the set, and a scan ends where those fall to what it has found. Only
// the guesses that some scan reaches are ever scored, into rows that stay in the cache.
class Shortlist {
 public:
  // Both lists are by column. `parts` is padded with zeros to a multiple of 64.
  struct Guesses {
    std::span<const Code> codes;
    std::span<const std::uint8_t> parts;
    int most_parts = 0;
  };

  // Starts on a set. The guesses must outlive its scans. The rows take at most `max_bytes`.
  void open(const Rules& rules, const Guesses& guesses, std::span<const CodeIndex> secrets,
            std::size_t max_bytes);

  // The most parts of a subset, or `enough` if that is less. Once it is certain that they are
  // at most `few_enough`, any such upper bound may come back. Nothing does if memory runs out.
  std::optional<int> most_parts(std::span<const CodeIndex> subset, int enough, int few_enough);

  std::uint64_t scores() const { return scores_; }

 private:
  void find_next_guess();
  bool add_batch();

  Rules rules_;
  Guesses guesses_;
  std::vector<SecretProbe> secrets_;
  std::vector<CodeIndex> row_of_secret_;

  // The guesses not yet in a batch: those marked here, which make `tier_` parts, and all that
  // make fewer. The first mark is in `next_word_`.
  std::vector<std::uint64_t> marks_;
  std::size_t next_word_ = 0;
  int tier_ = 0;

  AlignedBytes batches_;
  std::size_t capacity_ = 0;
  std::vector<std::uint8_t> ceilings_;
  std::vector<const Score*> subset_rows_;
  std::uint64_t scores_ = 0;
};

}  // namespace perflab::mastermind
