// What the exact search works out by multisets, against scoring every guess.
#include <algorithm>
#include <numeric>
#include <set>

#include "common/tests/catch.hpp"
#include "mastermind/exact/bounds/ceiling_scan.hpp"
#include "mastermind/exact/bounds/size_bound.hpp"
#include "mastermind/kernels/arranged_parts.hpp"
#include "mastermind/kernels/judge_multisets.hpp"
#include "mastermind/kernels/rank_arrangements.hpp"
#include "mastermind/tests/reference.hpp"
#include "mastermind/verify.hpp"

namespace perflab::mastermind::testing {
namespace {

using perflab::testing::on_every_instruction_set;

struct IndexedSet {
  // The secrets are a share of those that are left after some guesses.
  IndexedSet(const Rules& game, std::size_t most_secrets, Random& random)
      : rules(game), codes(all_codes(rules)), index(CodeList(rules, codes, Alignment::columns_64)) {
    const std::vector<Turn> history = random_history(rules, most_secrets, random);
    for (const Code secret : possible_secrets(rules, history)) {
      if (secrets.empty() || random.below(8) != 0) {
        secrets.push_back(static_cast<CodeIndex>(std::ranges::find(codes, secret) - codes.begin()));
      }
    }
  }

  std::vector<std::uint16_t> part_sizes(CodeIndex guess) const {
    std::vector<std::uint16_t> sizes(winning_score(rules.pegs) + 1);
    for (const CodeIndex secret : secrets) {
      ++sizes[score_of(score(codes[secret], codes[guess]))];
    }
    return sizes;
  }

  int most_parts(MultisetId multiset) const {
    int most = 0;
    for (const CodeIndex guess : index.arrangements(multiset)) {
      const std::vector<std::uint16_t> sizes = part_sizes(guess);
      const auto empty = static_cast<int>(std::ranges::count(sizes, 0));
      most = std::max(most, static_cast<int>(sizes.size()) - empty + sizes.back());
    }
    return most;
  }

  std::vector<Rank> ranks(MultisetId multiset, const RankingRule& rule, unsigned scale) const {
    std::vector<Rank> all;
    for (const CodeIndex guess : index.arrangements(multiset)) {
      const std::vector<std::uint16_t> sizes = part_sizes(guess);
      Rank rank = plain::rank_parts(std::span(sizes).first(sizes.size() - 1), rule, scale);
      rank.excess += sizes.back() == 0 && rank.excess != Rank::ruled_out ? 1 : 0;
      all.push_back(rank);
    }
    return all;
  }

  // What the highest ceiling of each part adds to the guess's excess, in one class.
  int gain(CodeIndex guess, int hits, int most_parts) const {
    int sum = 0;
    for (int black = 0; black < gaining_parts(hits); ++black) {
      std::vector<CodeIndex> part;
      std::ranges::copy_if(secrets, std::back_inserter(part), [&](CodeIndex secret) {
        return score(codes[secret], codes[guess]) == Reply{black, hits - black};
      });

      std::vector<std::uint8_t> ceilings(index.padded_size());
      const int size = static_cast<int>(part.size());
      const int highest = std::max(std::min(size, outsider_ceiling(rules.pegs)),
                                   find_ceilings(index, Grouper(index).groups_of(part), ceilings));
      sum += size == 0 ? 0 : std::max(0, std::min(size, most_parts - 1) - (highest - 1));
    }
    return sum;
  }

  std::vector<MultisetId> multisets() const {
    std::vector<MultisetId> all(index.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
  }

  Rules rules;
  std::vector<Code> codes;
  MultisetIndex index;
  std::vector<CodeIndex> secrets;
};

// The last block of a multiset's arrangements.
struct LastBlock {
  LastBlock(const IndexedSet& set, MultisetId multiset)
      : slices(set.index), counts{.index = set.index, .set = slices, .multiset = multiset} {
    slices.assign(set.secrets, Grouper(set.index).groups_of(set.secrets));
    for (std::size_t group = 0; group < slices.groups().size(); ++group) {
      const int hits = set.index.hits(multiset)[slices.groups()[group].multiset];
      classes[hits].push_back(static_cast<std::uint16_t>(group));
    }
    std::ranges::copy(classes, counts.classes.begin());

    const std::size_t arrangements = set.index.arrangements(multiset).size();
    counts.first = (arrangements - 1) / BlockCounts::width * BlockCounts::width;
    counts.count = arrangements - counts.first;
    bytes = AlignedBytes(BlockCounts::bytes_for(slices.groups().size(), set.rules.pegs));
    counts.bytes = bytes.data();
  }

  SlicedSet slices;
  std::array<std::vector<std::uint16_t>, max_pegs + 1> classes;
  AlignedBytes bytes;
  BlockCounts counts;
};

// Every number of pegs, under every rule. The largest sets have classes of over 255 secrets.
template <class Check>
void for_assorted_sets(const Check& check) {
  Random random(41);
  for (const auto& [colors, pegs] :
       {std::pair(9, 1), {15, 2}, {7, 3}, {5, 4}, {4, 5}, {3, 6}, {2, 7}, {2, 8}}) {
    for (const Rules& rules : under_every_rule(colors, pegs)) {
      for (const std::size_t most_secrets : {6, 60, 1100}) {
        if (!rules.consistent && (most_secrets < 100 || rules.leading_zero)) {
          INFO(describe({.rules = rules}) << ", at most " << most_secrets << " secrets");
          check(IndexedSet(rules, most_secrets, random), random);
        }
      }
    }
  }

  check(IndexedSet({.pegs = 7, .colors = 3}, 2187, random), random);
}

TEST_CASE("an index has each code once, and the hits of each pair", "[kernels]") {
  for_assorted_sets([](const IndexedSet& set, Random& random) {
    std::size_t codes = 0;
    for (const MultisetId multiset : set.multisets()) {
      const std::span<const CodeIndex> arrangements = set.index.arrangements(multiset);
      const auto other = static_cast<CodeIndex>(random.below(set.codes.size()));
      const Reply reply = score(set.codes[arrangements.back()], set.codes[other]);

      REQUIRE(set.index.hits(multiset)[set.index.multiset_of(other)] == reply.black + reply.white);
      REQUIRE(std::ranges::all_of(
          arrangements, [&](CodeIndex code) { return set.index.multiset_of(code) == multiset; }));
      codes += std::set(arrangements.begin(), arrangements.end()).size();
    }
    CHECK(codes == set.codes.size());
  });
}

TEST_CASE("no arrangement passes its ceiling, and a scan finds the most parts", "[kernels]") {
  for_assorted_sets([](const IndexedSet& set, Random& random) {
    Grouper grouper(set.index);
    const std::span<const Group> groups = grouper.groups_of(set.secrets);
    std::vector<std::uint8_t> expected(set.index.padded_size());
    const int highest = plain::find_ceilings(set.index, groups, expected);

    std::vector<int> parts;
    for (const MultisetId multiset : set.multisets()) {
      parts.push_back(set.most_parts(multiset));
      REQUIRE(parts.back() <= expected[multiset]);
    }
    const int most = std::ranges::max(parts);
    const int few_enough = most + static_cast<int>(random.below(3));

    on_every_instruction_set([&] {
      std::vector<std::uint8_t> ceilings(expected.size());
      REQUIRE(find_ceilings(set.index, groups, ceilings) == highest);
      REQUIRE(ceilings == expected);
      for (const MultisetId multiset : set.multisets()) {
        REQUIRE(most_arranged_parts(set.index, multiset, set.secrets) == parts[multiset]);
      }

      CeilingScan scan(set.rules, set.index);
      REQUIRE(scan.most_parts(set.secrets) == most);
      REQUIRE(scan.most_parts(set.secrets, most - 1) == most);
      REQUIRE(scan.most_parts(set.secrets, few_enough) == std::min(highest, few_enough));
    });
  });
}

TEST_CASE("arrangements have the ranks of their parts, and none is below its floor", "[kernels]") {
  for_assorted_sets([](const IndexedSet& set, Random& random) {
    const std::size_t size = set.secrets.size();
    const SizeBound bound(2 + static_cast<int>(random.below(8)), set.rules.pegs);
    const RankingRule rule{bound.thresholds(), static_cast<std::uint16_t>(size - (size / 2))};

    Grouper grouper(set.index);
    const std::span<const Group> groups = grouper.groups_of(set.secrets);
    std::vector<std::uint16_t> expected_floors(set.index.padded_size());
    plain::find_floors(set.index, groups, rule, expected_floors);
    on_every_instruction_set([&] {
      std::vector<std::uint16_t> floors(expected_floors.size());
      find_floors(set.index, groups, rule, floors);
      REQUIRE(floors == expected_floors);
    });

    for (const MultisetId multiset : set.multisets()) {
      const std::vector<Rank> all = set.ranks(multiset, rule, spread_scale(size));
      REQUIRE(expected_floors[multiset] <= std::ranges::min(all, {}, &Rank::excess).excess);

      const LastBlock block(set, multiset);
      const std::span<const Rank> expected = std::span(all).last(block.counts.count);
      on_every_instruction_set([&] {
        std::array<Rank, BlockCounts::width> ranks{};
        count_blacks(block.counts);
        REQUIRE(rank_block(block.counts, rule, spread_scale(size), ranks) ==
                std::ranges::min(expected, {}, &Rank::excess).excess);
        REQUIRE(std::ranges::equal(std::span(ranks).first(expected.size()), expected));
      });
    }
  });
}

TEST_CASE("a group that is too large for a byte is counted whole", "[kernels]") {
  Random random(42);
  const IndexedSet set({.pegs = 6, .colors = 6, .repeats = false}, 720, random);
  REQUIRE(set.secrets.size() > 2 * std::size_t{SlicedSet::largest_group});

  const RankingRule rule{{1, 5, 30}, 700};
  const std::vector<Rank> all = set.ranks(0, rule, 64);
  const LastBlock block(set, 0);
  on_every_instruction_set([&] {
    std::array<Rank, BlockCounts::width> ranks{};
    count_blacks(block.counts);
    rank_block(block.counts, rule, 64, ranks);
    CHECK(ranks[block.counts.count - 1] == all.back());
  });
}

TEST_CASE("an arrangement gains what the ceilings of its parts add", "[kernels]") {
  int gaining = 0;
  for_assorted_sets([&](const IndexedSet& set, Random& random) {
    const MultisetId multiset =
        set.index.multiset_of(set.secrets[random.below(set.secrets.size())]);
    const LastBlock block(set, multiset);
    const int most_parts = reply_count(set.rules.pegs) + 1 - static_cast<int>(random.below(2));

    for (int hits = 0; hits < set.rules.pegs; ++hits) {
      std::vector<int> expected;
      for (const CodeIndex guess : set.index.arrangements(multiset).last(block.counts.count)) {
        expected.push_back(5 + set.gain(guess, hits, most_parts));
      }
      gaining += std::ranges::max(expected) > 5 ? 1 : 0;

      on_every_instruction_set([&] {
        std::array<std::uint8_t, BlockCounts::width> gains{};
        gains.fill(5);
        count_blacks(block.counts);
        add_gains(block.counts, hits, most_parts, gains);
        REQUIRE(std::ranges::equal(std::span(gains).first(expected.size()), expected));
      });
    }
  });
  CHECK(gaining > 30);
}

}  // namespace
}  // namespace perflab::mastermind::testing
