// The file from which a search resumes. docs/formats.md gives its layout.
#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "common/word_file.hpp"
#include "mastermind/exact/driver/run.hpp"
#include "mastermind/strategy.hpp"

namespace perflab::mastermind {

// What a search has established about the objective so far.
struct KnownBounds {
  std::optional<StrategyNode> best;  // The best complete tree.
  int best_value = 0;
  int lower_bound = 0;  // `impossible` if no strategy fits.
  int width_done = 0;   // Of the widest narrow search that has finished.
};

class Checkpoint {
 public:
  explicit Checkpoint(Run& run) : run_(run) {}

  // Fills the run's memo. Throws InputError for a file
  // that is damaged, newer, or from another problem.
  KnownBounds load(const std::filesystem::path& path);

  // Replaces the file at once, or throws InputError and leaves it as it was. The loaded sets that
  // the memo has no room for stay in it.
  void save(const std::filesystem::path& path, const KnownBounds& bounds);

 private:
  Run& run_;

  // The file as it was loaded, if the memo may lose some of its sets.
  std::optional<WordReader> loaded_;
};

}  // namespace perflab::mastermind
