// All the boards that lie on some perfect clear of a field, with any pieces.
//
// A search that starts from one of them can only meet boards that the field leads to. So those that
// the table lacks cannot be cleared.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "common/flat_map.hpp"
#include "tetris/problem.hpp"

namespace perflab::tetris {

class BoardTable {
 public:
  static constexpr int lines = 4;

  // For four lines of the field. Throws Stopped if the control ends it.
  static BoardTable build(const Picture& field, const Movement& movement,
                          const RunControl& control);

  // That of the empty field, from the folder. If it is missing or damaged there, it is built, and
  // saved if it can be.
  static BoardTable cached(const Movement& movement, const std::filesystem::path& folder,
                           const RunControl& control);

  // The same from the usual folder. A problem that it cannot serve throws InputError first.
  static BoardTable for_problem(const Problem& problem, const RunControl& control);

  // $XDG_CACHE_HOME/perflab, or ~/.cache/perflab.
  static std::filesystem::path usual_folder();
  static std::filesystem::path path_in(const std::filesystem::path& folder,
                                       const Movement& movement);

  // Both throw InputError.
  static BoardTable load(const std::filesystem::path& path, const Movement& movement);
  void save(const std::filesystem::path& path) const;

  std::size_t size() const { return low_bits_.size(); }
  const Movement& movement() const { return movement_; }

  bool contains(Wide board) const;

  // Also true for a few boards in a hundred that it lacks, which costs a search only time. It reads
  // one word of a filter that is small enough for a cache.
  bool may_contain(Narrow board) const {
    const std::uint64_t key = key_of(board);
    return (filter_bits(key) & ~filter_[key >> filter_shift()]) == 0;
  }

 private:
  static constexpr int key_bits = width * lines;
  static constexpr Narrow all_cells = rows_below<Narrow>(lines);

  // An odd factor gives each board a key of its own, and spreads the keys evenly.
  static constexpr std::uint64_t key_of(Narrow board) { return (board * 0x9E3779B97F) & all_cells; }

  static constexpr std::uint64_t filter_bits(std::uint64_t key) {
    const std::uint64_t hash = hash_of(key);
    return (1ULL << (hash >> 58)) | (1ULL << ((hash >> 52) % 64)) | (1ULL << ((hash >> 46) % 64));
  }

  // Two buckets share a word.
  int filter_shift() const { return bucket_shift_ + 1; }

  BoardTable(const Movement& movement, std::size_t size);
  void fill_filter();

  Movement movement_;

  // A key's high bits name its bucket, which lists its low 32.
  int bucket_shift_;
  std::vector<std::uint32_t> bucket_starts_;
  std::vector<std::uint32_t> low_bits_;

  std::vector<std::uint64_t> filter_;
};

}  // namespace perflab::tetris
