#include "mastermind/exact/driver/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <string>

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/text.hpp"
#include "common/word_file.hpp"

namespace perflab::mastermind {
namespace {

constexpr WordFormat format{.name = "mastermind-checkpoint", .version = 1};

// No tree is deeper than the 15 colours of one peg, times the most pegs.
constexpr int deepest_tree = max_colors * max_pegs;

// Everything that the stored costs depend on, for people to read too.
std::string describe_search(const Run& run) {
  const Problem& problem = run.problem;
  const Rules& rules = problem.rules;

  std::string text = fmt::format("{}{}{}, smallest {}", size_name(rules), describe_bans(rules),
                                 rules.consistent ? ", consistent" : "",
                                 problem.objective == Objective::total ? "total" : "depth");
  if (problem.max_depth) {
    text += fmt::format(", depth at most {}", *problem.max_depth);
  }
  for (const Turn& turn : problem.history) {
    text +=
        fmt::format(", after {:X}:{},{}", turn.guess.nibbles(), turn.reply.black, turn.reply.white);
  }
  if (problem.first) {
    text += fmt::format(", first guess {:X} in numbered colours", problem.first->nibbles());
  }
  if (problem.first_can_win) {
    text += ", first guess can win";
  }
  if (run.effort.key_seed != 0) {
    text += fmt::format(", key seed {}", run.effort.key_seed);
  }
  if (run.effort.without) {
    text += fmt::format(", without {}", name_of(*run.effort.without));
  }
  return text;
}

void write_tree(WordWriter& writer, const StrategyNode& node) {
  writer.put(node.guess.nibbles() | (std::uint64_t{node.reached_by} << 32) |
             (std::uint64_t{node.next.size()} << 40));
  for (const StrategyNode& branch : node.next) {
    write_tree(writer, branch);
  }
}

StrategyNode read_tree(WordReader& reader, int depth) {
  const std::uint64_t word = reader.get();
  const std::uint64_t branches = word >> 40;
  if (branches > score_limit || depth > deepest_tree) {
    reader.refuse_as_damaged();
  }

  StrategyNode node{.guess = Code(static_cast<std::uint32_t>(word)),
                    .reached_by = static_cast<Score>(word >> 32),
                    .next = {}};
  for (std::uint64_t branch = 0; branch < branches; ++branch) {
    node.next.push_back(read_tree(reader, depth + 1));
  }
  return node;
}

void write_entry(WordWriter& writer, const MemoEntry& entry) {
  writer.put(entry.key.low);
  writer.put(entry.key.high);
  writer.put(static_cast<std::uint32_t>(entry.cost) | (std::uint64_t{entry.secrets} << 32) |
             (std::uint64_t{entry.exact ? 1U : 0U} << 48));
}

MemoEntry read_entry(WordReader& reader) {
  const SetKey key{.low = reader.get(), .high = reader.get()};
  const std::uint64_t word = reader.get();
  if (static_cast<std::uint32_t>(word) > impossible) {
    reader.refuse_as_damaged();
  }
  return {.key = key,
          .cost = static_cast<Cost>(word & 0xFFFFFFFF),
          .secrets = static_cast<std::uint16_t>(word >> 32),
          .exact = (word >> 48) != 0};
}

WordReader open_checkpoint(const std::filesystem::path& path, const Run& run) {
  WordReader reader(path, format);
  if (reader.subject() != describe_search(run)) {
    throw InputError(fmt::format(
        "{} belongs to another search, {}; repeat that search's options or name another file",
        quote_path(path), quote(reader.subject(), 200)));
  }
  return reader;
}

KnownBounds read_checkpoint(WordReader& reader,
                            const std::function<void(const MemoEntry&)>& take_entry) {
  reader.rewind();

  KnownBounds bounds;
  bounds.lower_bound = static_cast<int>(reader.get());
  bounds.width_done = static_cast<int>(reader.get());
  bounds.best_value = static_cast<int>(reader.get());
  if (bounds.best_value != 0) {
    bounds.best = read_tree(reader, 1);
  }

  while (!reader.is_at_end()) {
    take_entry(read_entry(reader));
  }
  return bounds;
}

bool knows_as_much(const Memo& memo, const MemoEntry& entry) {
  const std::optional<Estimate> known = memo.find(entry.key);
  return known && (known->exact || (!entry.exact && known->cost >= entry.cost));
}

// Larger sets are rare, and are counted together.
constexpr std::size_t largest_counted_size = 1023;
using SetsBySize = std::array<std::size_t, largest_counted_size + 1>;

std::size_t counted_size(const MemoEntry& entry) {
  return std::min<std::size_t>(entry.secrets, largest_counted_size);
}

// Picks as many sets as there is room for. The largest have taken the most work.
class LargestSets {
 public:
  LargestSets(const SetsBySize& counts, std::size_t room) {
    while (last_size_ > 0 && counts[last_size_] <= room) {
      room -= counts[last_size_];
      --last_size_;
    }
    offered_ = counts[last_size_];
    wanted_ = std::min(room, offered_);
  }

  // Ask once for each set. Those of the last size are taken at even intervals.
  bool takes(const MemoEntry& entry) {
    if (counted_size(entry) != last_size_) {
      return counted_size(entry) > last_size_;
    }

    credit_ += wanted_;
    if (credit_ < offered_) {
      return false;
    }
    credit_ -= offered_;
    return true;
  }

 private:
  // All larger sets fit, and of this size, `wanted_` out of `offered_`.
  std::size_t last_size_ = largest_counted_size;
  std::size_t offered_ = 0;
  std::size_t wanted_ = 0;
  std::size_t credit_ = 0;
};

}  // namespace

void Checkpoint::save(const std::filesystem::path& path, const KnownBounds& bounds) {
  write_word_file(path, format, describe_search(run_), [&](WordWriter& writer) {
    writer.put(bounds.lower_bound);
    writer.put(bounds.width_done);
    writer.put(bounds.best ? bounds.best_value : 0);
    if (bounds.best) {
      write_tree(writer, *bounds.best);
    }

    if (loaded_) {
      read_checkpoint(*loaded_, [&](const MemoEntry& entry) {
        if (!knows_as_much(run_.memo, entry)) {
          write_entry(writer, entry);
        }
      });
    }
    run_.memo.for_each([&writer](const MemoEntry& entry) { write_entry(writer, entry); });
  });
}

// The sets are stored in the order of their slots. In a table that is too small for them all, that
// order crowds one end before the other fills, and the probes there take quadratic time. So a first
// pass counts the sets, and the second stores only what fits, in a memo that has its final size.
KnownBounds Checkpoint::load(const std::filesystem::path& path) {
  WordReader reader = open_checkpoint(path, run_);
  SetsBySize counts{};
  std::size_t sets = 0;
  read_checkpoint(reader, [&](const MemoEntry& entry) {
    ++counts[counted_size(entry)];
    ++sets;
  });

  Memo& memo = run_.memo;
  memo.reserve(sets);
  LargestSets kept(counts, memo.capacity());
  KnownBounds bounds = read_checkpoint(reader, [&](const MemoEntry& entry) {
    if (kept.takes(entry)) {
      memo.store(entry);
    }
  });

  if (sets > memo.capacity() || run_.effort.memory) {
    loaded_ = std::move(reader);
  }
  return bounds;
}

}  // namespace perflab::mastermind
