// All the boards that lie on some perfect clear of a field, with any pieces.
//
// A search that starts from one of them can only meet boards that the field leads to. So those that
// the table lacks cannot be cleared.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "tetris/problem.hpp"

namespace perflab::tetris {

class BoardTable {
 public:
  static constexpr int lines = 4;

  // For four lines of the field. Throws Stopped if the effort ends it.
  static BoardTable build(const Picture& field, const Movement& movement, const Effort& effort);

  // That of the empty field, from the folder. If it is missing or damaged there, it is built, and
  // saved if it can be.
  static BoardTable cached(const Movement& movement, const std::filesystem::path& folder,
                           const Effort& effort);

  // The same from the usual folder. A problem that it cannot serve throws InputError first.
  static BoardTable for_problem(const Problem& problem, const Effort& effort);

  // $XDG_CACHE_HOME/perflab, or ~/.cache/perflab.
  static std::filesystem::path usual_folder();
  static std::filesystem::path path_in(const std::filesystem::path& folder,
                                       const Movement& movement);

  // Both throw InputError.
  static BoardTable load(const std::filesystem::path& path, const Movement& movement);
  void save(const std::filesystem::path& path) const;

  std::size_t size() const { return low_bits_.size(); }
  const Movement& movement() const { return movement_; }

  bool contains(Wide board) const {
    const std::uint64_t key = key_of(low_word(board));
    const std::size_t bucket = key >> bucket_shift_;

    bool is_there = false;
    for (std::uint32_t place = bucket_starts_[bucket]; place < bucket_starts_[bucket + 1];
         ++place) {
      is_there |= low_bits_[place] == static_cast<std::uint32_t>(key);
    }
    return is_there && board <= all_cells;
  }

 private:
  static constexpr int key_bits = width * lines;
  static constexpr Narrow all_cells = rows_below<Narrow>(lines);

  // An odd factor gives each board a key of its own, and spreads the keys evenly.
  static constexpr std::uint64_t key_of(Narrow board) { return (board * 0x9E3779B97F) & all_cells; }

  BoardTable(const Movement& movement, std::size_t size);

  Movement movement_;

  // A key's high bits name its bucket, which lists its low 32.
  int bucket_shift_;
  std::vector<std::uint32_t> bucket_starts_;
  std::vector<std::uint32_t> low_bits_;
};

}  // namespace perflab::tetris
