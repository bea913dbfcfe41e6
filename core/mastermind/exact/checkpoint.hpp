// The file from which a search resumes. docs/long-searches.md gives its layout.
#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "common/word_file.hpp"
#include "mastermind/exact/known_bounds.hpp"
#include "mastermind/exact/run.hpp"

namespace perflab::mastermind {

class Checkpoint {
 public:
  Checkpoint(std::filesystem::path path, Run& run) : path_(std::move(path)), run_(run) {}

  // Fills the run's memo, and returns nothing if there is no file. Throws InputError for a file
  // that is damaged, newer, or from another problem.
  std::optional<KnownBounds> load();

  // Replaces the file at once, or throws InputError and leaves it as it was. The loaded sets that
  // the memo has no room for stay in it.
  void save(const KnownBounds& bounds);

 private:
  std::filesystem::path path_;
  Run& run_;

  // The file as it was loaded, if the memo may lose some of its sets.
  std::optional<WordReader> loaded_;
};

}  // namespace perflab::mastermind
