#include "tetris/search/board_table.hpp"

#include <fmt/format.h>

#include <numeric>

#include "common/environment.hpp"
#include "common/error.hpp"
#include "common/files.hpp"
#include "common/word_file.hpp"
#include "tetris/kick_file.hpp"
#include "tetris/search/assembler.hpp"
#include "tetris/search/tilings.hpp"

namespace perflab::tetris {
namespace {

namespace fs = std::filesystem;

constexpr WordFormat table_format{"tetris-boards", 1};

// It names the file, and is its subject.
std::string tag_of(const Movement& movement) {
  std::uint64_t hash = 0;
  for (const char character : to_text(movement.kicks())) {
    hash = hash_of(hash + character);
  }
  return fmt::format("{}-{:016x}", name_of(movement.drop()), hash);
}

FlatMap<Narrow> boards_on_clears(Wide open, const Movement& movement, TaskRunner& runner) {
  const Mover mover(movement, MoveSearch::lane_flood);
  std::optional<Tilings> tilings = Tilings::of(Goal::to_clear(open), Stock::unlimited(), runner);
  if (!tilings) {
    throw std::logic_error("the tilings of four lines always fit in memory");
  }
  tilings->split_into_parts();

  FlatMap<Narrow> boards;
  const auto task = [&](std::uint64_t part, std::size_t /*worker*/) -> TaskRunner::Commit {
    Assembler assembler(mover, Stack::of(open));
    FlatMap<Narrow> own;
    tilings->for_each(part, runner, [&](std::span<const Placement> tiling, PieceSet /*saves*/) {
      for (const Wide board : assembler.stages(tiling).boards) {
        own.add(low_word(board));
      }
    });
    return [&boards, found = std::move(own)] {
      found.for_each([&](Narrow board, auto /*nothing*/) { boards.add(board); });
    };
  };

  if (!runner.run({.what = "the table of boards"}, 0, tilings->part_count(), task)) {
    throw Stopped();
  }
  return boards;
}

// Two to a word, the first in its low half.
void put_halves(WordWriter& writer, const std::vector<std::uint32_t>& halves) {
  for (std::size_t index = 0; index < halves.size(); index += 2) {
    const std::uint64_t second = index + 1 < halves.size() ? halves[index + 1] : 0;
    writer.put(halves[index] | (second << 32));
  }
}

void get_halves(WordReader& reader, std::vector<std::uint32_t>& halves) {
  std::uint64_t word = 0;
  for (std::size_t index = 0; index < halves.size(); ++index) {
    word = index % 2 == 0 ? reader.get() : word >> 32;
    halves[index] = static_cast<std::uint32_t>(word);
  }
}

void warn(const RunControl& control, const std::string& text) {
  if (control.on_warning) {
    control.on_warning(text);
  }
}

}  // namespace

BoardTable::BoardTable(const Movement& movement, std::size_t size)
    : movement_(movement),
      bucket_shift_(std::min(32, key_bits + 2 - bit_length(size))),
      bucket_starts_((all_cells >> bucket_shift_) + 2),
      low_bits_(size) {}

void BoardTable::fill_filter() {
  filter_.resize((all_cells >> filter_shift()) + 1);
  for (std::uint64_t bucket = 0; bucket + 1 < bucket_starts_.size(); ++bucket) {
    for (std::size_t place = bucket_starts_[bucket]; place < bucket_starts_[bucket + 1]; ++place) {
      filter_[bucket / 2] |= filter_bits((bucket << bucket_shift_) | low_bits_[place]);
    }
  }
}

bool BoardTable::contains(Wide board) const {
  const std::uint64_t key = key_of(low_word(board));
  const std::size_t bucket = key >> bucket_shift_;
  return board <= all_cells && std::binary_search(low_bits_.begin() + bucket_starts_[bucket],
                                                  low_bits_.begin() + bucket_starts_[bucket + 1],
                                                  static_cast<std::uint32_t>(key));
}

BoardTable BoardTable::build(const Picture& field, const Movement& movement,
                             const RunControl& control) {
  TaskRunner runner(control);
  std::vector<std::uint64_t> keys;
  boards_on_clears(open_cells(field, lines), movement, runner)
      .for_each([&](Narrow board, auto /*nothing*/) { keys.push_back(key_of(board)); });
  std::ranges::sort(keys);

  BoardTable table(movement, keys.size());
  std::vector<std::uint32_t>& starts = table.bucket_starts_;
  for (std::size_t place = 0; place < keys.size(); ++place) {
    table.low_bits_[place] = static_cast<std::uint32_t>(keys[place]);
    ++starts[(keys[place] >> table.bucket_shift_) + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  table.fill_filter();
  return table;
}

BoardTable BoardTable::cached(const Movement& movement, const fs::path& folder,
                              const RunControl& control) {
  const fs::path path = path_in(folder, movement);
  std::error_code ignored;
  try {
    if (fs::exists(path, ignored)) {
      return load(path, movement);
    }
    warn(control, "building the table of boards, once; that takes minutes");
  } catch (const InputError&) {
    warn(control, fmt::format("{} cannot be read, and is built again", quote_path(path)));
  }

  BoardTable table = build(Picture(), movement, control);
  try {
    fs::create_directories(folder, ignored);
    table.save(path);
  } catch (const InputError& error) {
    warn(control, fmt::format("{}. The table will be built again next time.", error.what()));
  }
  return table;
}

BoardTable BoardTable::for_problem(const Problem& problem, const RunControl& control) {
  // Counting refuses too many queues, before minutes go into the table.
  const Puzzle puzzle(problem);
  puzzle.queues.count();
  if (height_of(puzzle.start.board) > lines) {
    throw InputError("the table of boards is for up to four lines; search without it");
  }
  return cached(problem.play.movement, usual_folder(), control);
}

fs::path BoardTable::usual_folder() {
  const fs::path cache = environment_variable("XDG_CACHE_HOME");
  return (cache.empty() ? fs::path(environment_variable("HOME")) / ".cache" : cache) / "perflab";
}

fs::path BoardTable::path_in(const fs::path& folder, const Movement& movement) {
  return folder / fmt::format("tetris-boards-{}", tag_of(movement));
}

BoardTable BoardTable::load(const fs::path& path, const Movement& movement) {
  WordReader reader(path, table_format);
  const std::uint64_t size = reader.get();
  if (reader.subject() != tag_of(movement) || size > fs::file_size(path)) {
    reader.refuse_as_damaged();
  }

  BoardTable table(movement, size);
  get_halves(reader, table.bucket_starts_);
  get_halves(reader, table.low_bits_);
  if (!std::ranges::is_sorted(table.bucket_starts_) || table.bucket_starts_.back() != size) {
    reader.refuse_as_damaged();
  }
  table.fill_filter();
  return table;
}

void BoardTable::save(const fs::path& path) const {
  write_word_file(path, table_format, tag_of(movement_), [this](WordWriter& writer) {
    writer.put(size());
    put_halves(writer, bucket_starts_);
    put_halves(writer, low_bits_);
  });
}

}  // namespace perflab::tetris
