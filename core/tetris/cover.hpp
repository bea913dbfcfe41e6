// Which queues can build given placements.
#pragma once

#include <span>
#include <vector>

#include "tetris/cover_rules.hpp"
#include "tetris/field_text.hpp"
#include "tetris/problem.hpp"
#include "tetris/queues/queue_graph.hpp"
#include "tetris/queues/queue_set.hpp"

namespace perflab::tetris {

// Pieces to place on a field.
struct Target {
  // The field is grey, and the pieces have their colours.
  Picture picture;

  // Colours show no border between two pieces of one kind, so a picture may stand for several sets
  // of placements. A queue may build any of them.
  std::vector<std::vector<Placement>> choices;

  // A fumen that stands for it in a table.
  std::string label = {};

  Target mirrored() const;
};

// The targets of one cover may have this many choices in all.
inline constexpr std::size_t most_cover_choices = 1'000'000;

// Throws InputError if there are more.
void check_cover_choices(std::size_t choices);

// If any page has an operation, the pages are the steps of one target. Otherwise each page is a
// target, drawn in colours. Throws InputError, or Stopped.
std::vector<Target> targets_of(std::span<const Page> pages, const RunControl& control = {});

struct Cover {
  // All of the pattern's queues, uncut.
  QueueGraph queues;

  // By target. Those that a stop left out are missing at the end.
  std::vector<QueueSet> builders = {};
  bool stopped = false;

  // The queues that can build at least one target, and all of them.
  QueueSet any = {};
  QueueSet all = {};
};

// A bit for each queue and each target or solution may take no more than this.
inline constexpr std::uint64_t most_cover_bits = std::uint64_t{1} << 32;

// Throws InputError if the sets of that many would be too large.
void check_cover_size(const QueueGraph& queues, std::uint64_t sets);

// Throws InputError.
Cover cover(std::span<const Target> targets, const Play& play, const RunControl& control = {},
            const CoverRules& rules = {});

}  // namespace perflab::tetris
