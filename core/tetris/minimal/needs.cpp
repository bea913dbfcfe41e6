#include "tetris/minimal/needs.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <set>

namespace perflab::tetris {
namespace {

// Sets of solutions are kept in the same way as sets of queues.
using Bits = QueueSet;
constexpr int word_size = Bits::word_size;

std::size_t count_outside(const Bits& bits, const Bits& other) {
  std::size_t count = 0;
  for (std::size_t word = 0; word < bits.words.size(); ++word) {
    count += std::popcount(bits.words[word] & ~other.words[word]);
  }
  return count;
}

bool is_within(const Bits& inner, const Bits& outer) {
  const auto word_is_within = [](std::uint64_t own, std::uint64_t other) {
    return (own & ~other) == 0;
  };
  return std::ranges::equal(inner.words, outer.words, word_is_within);
}

// For each member of one word of the sets, which sets have it.
std::vector<Bits> owners_in_word(std::span<const Bits> sets, std::size_t word) {
  std::vector<Bits> owners(word_size, {std::vector<std::uint64_t>(Bits::words_for(sets.size()))});
  for (std::size_t set = 0; set < sets.size(); ++set) {
    const std::uint64_t bit = std::uint64_t{1} << (set % word_size);
    for (std::uint64_t left = sets[set].words[word]; left != 0; left &= left - 1) {
      owners[std::countr_zero(left)].words[set / word_size] |= bit;
    }
  }
  return owners;
}

std::vector<Bits> transposed(std::span<const Bits> sets, std::size_t members) {
  std::vector<Bits> owners;
  for (std::size_t word = 0; word < Bits::words_for(members); ++word) {
    std::ranges::move(owners_in_word(sets, word), std::back_inserter(owners));
  }
  owners.resize(members);
  return owners;
}

// The different sets of solutions that serve some queue.
std::vector<Bits> distinct_needs(std::span<const QueueSet> builders, TaskRunner& runner) {
  std::set<std::vector<std::uint64_t>> distinct;
  for (std::size_t word = 0; word < builders.front().words.size(); ++word) {
    runner.check();
    for (Bits& need : owners_in_word(builders, word)) {
      if (need.size() > 0) {
        distinct.insert(std::move(need.words));
      }
    }
  }

  std::vector<Bits> needs;
  while (!distinct.empty()) {
    needs.push_back({std::move(distinct.extract(distinct.begin()).value())});
  }
  return needs;
}

enum class Extreme : std::uint8_t { smallest, largest };

// The numbers of the sets that lie within no other, or that no other lies within.
Choice extreme_sets(const std::vector<Bits>& sets, Extreme extreme, TaskRunner& runner) {
  const bool largest = extreme == Extreme::largest;

  std::vector<std::pair<std::int64_t, std::uint32_t>> by_size;
  for (const Bits& set : sets) {
    const auto size = static_cast<std::int64_t>(set.size());
    by_size.emplace_back(largest ? -size : size, by_size.size());
  }
  std::ranges::sort(by_size);

  Choice kept;
  for (const auto& entry : by_size) {
    runner.check();
    const Bits& own = sets[entry.second];
    const auto replaces_it = [&](std::uint32_t other) {
      return largest ? is_within(own, sets[other]) : is_within(sets[other], own);
    };
    if (std::ranges::none_of(kept, replaces_it)) {
      kept.push_back(entry.second);
    }
  }
  std::ranges::sort(kept);
  return kept;
}

template <class Item>
std::vector<Item> picked(std::vector<Item> items, const Choice& numbers) {
  std::vector<Item> kept;
  for (const std::uint32_t number : numbers) {
    kept.push_back(std::move(items[number]));
  }
  return kept;
}

// Drops each that adds nothing to those that stay before it and all that come after.
Choice without_spares(std::span<const QueueSet> builders, const Choice& choice) {
  const QueueSet nothing{std::vector<std::uint64_t>(builders.front().words.size())};

  std::vector<QueueSet> served_after(choice.size(), nothing);
  for (std::size_t index = choice.size(); index-- > 1;) {
    served_after[index - 1] = served_after[index];
    served_after[index - 1] |= builders[choice[index]];
  }

  Choice kept;
  QueueSet served = nothing;
  for (std::size_t index = 0; index < choice.size(); ++index) {
    served_after[index] |= served;
    if (!is_within(builders[choice[index]], served_after[index])) {
      kept.push_back(choice[index]);
      served |= builders[choice[index]];
    }
  }
  return kept;
}

}  // namespace

Needs needs_of(std::span<const QueueSet> builders, TaskRunner& runner) {
  Choice solutions(builders.size());
  std::iota(solutions.begin(), solutions.end(), 0);
  std::vector<Bits> needs = distinct_needs(builders, runner);

  // Leaving out solutions can make more needs spare, so this goes on until no solution goes.
  for (std::size_t before = 0; before != solutions.size();) {
    before = solutions.size();
    const Choice least = extreme_sets(needs, Extreme::smallest, runner);
    std::vector<Bits> served = transposed(picked(std::move(needs), least), before);

    const Choice most = extreme_sets(served, Extreme::largest, runner);
    solutions = picked(solutions, most);
    needs = transposed(picked(std::move(served), most), least.size());
  }

  Needs listed(needs.size());
  for (std::size_t need = 0; need < needs.size(); ++need) {
    for (std::size_t index = 0; index < solutions.size(); ++index) {
      if (needs[need].contains(index)) {
        listed[need].push_back(solutions[index]);
      }
    }
  }
  return listed;
}

Choice greedy_cover(std::span<const QueueSet> builders) {
  // A solution's gain only falls, so only the leader's needs to be brought up to date.
  std::priority_queue<std::pair<std::size_t, std::int64_t>> by_gain;
  for (std::int64_t index = 0; index < std::ssize(builders); ++index) {
    by_gain.emplace(builders[index].size(), -index);
  }

  Choice choice;
  QueueSet served{std::vector<std::uint64_t>(builders.front().words.size())};
  while (!by_gain.empty() && by_gain.top().first > 0) {
    const auto [known_gain, negated] = by_gain.top();
    by_gain.pop();

    const std::size_t gain = count_outside(builders[-negated], served);
    if (gain == known_gain) {
      choice.push_back(-negated);
      served |= builders[-negated];
    } else {
      by_gain.emplace(gain, negated);
    }
  }

  choice = without_spares(builders, choice);
  std::ranges::sort(choice);
  return choice;
}

}  // namespace perflab::tetris
