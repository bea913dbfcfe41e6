// The heuristics' bounds for groups and means, and Knuth's kernel, against ranks by definition.
#include <algorithm>

#include "common/tests/catch.hpp"
#include "mastermind/heuristic/class_census.hpp"
#include "mastermind/heuristic/multiset_sieve.hpp"
#include "mastermind/history.hpp"
#include "mastermind/kernels/least_largest.hpp"
#include "mastermind/partition.hpp"
#include "mastermind/tests/reference.hpp"

namespace perflab::mastermind::testing {
namespace {

using perflab::testing::on_every_instruction_set;

constexpr std::size_t many_secrets = std::size_t{1} << 17;

std::vector<Code> secrets_in_mid_game(const Rules& rules, std::size_t most, Random& random) {
  return possible_secrets(rules, random_history(rules, most, random));
}

const Multiset& random_multiset(const MultisetGame& game, Random& random) {
  return game.multisets.all()[random.below(game.multisets.all().size())];
}

std::vector<GuessRank> ranks_of(const MultisetGame& game, const Multiset& multiset,
                                std::span<const Code> secrets) {
  std::vector<GuessRank> ranks;
  for (const Code labels : game.multisets.arrangements(multiset).codes()) {
    ranks.push_back(game.cost.rank(part_sizes(secrets, painted(labels, palette_of(multiset)))));
  }
  return ranks;
}

ClassSizes class_sizes(const MultisetGame& game, const SecretTable& table,
                       const Multiset& multiset) {
  ClassSizes sizes{};
  const Multiset* const only = &multiset;
  game.kernels.measure(table, {&only, 1}, {&sizes, 1});
  return sizes;
}

TEST_CASE("no split of a class costs less than the bound for its mean", "[basics]") {
  using enum Heuristic;
  Random random(34);

  for (const Heuristic heuristic : {knuth, expected_size, entropy}) {
    const PartCost cost(heuristic, many_secrets);
    const MeanBound bound(heuristic, max_pegs);

    double closest = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
      // Falling sizes come closest to the bound.
      std::vector<std::uint32_t> sizes{1 + static_cast<std::uint32_t>(random.below(9000))};
      std::uint64_t secrets = sizes[0];
      std::uint64_t blacks = 0;
      for (std::size_t black = 1; black <= 1 + (trial % std::size_t{max_pegs}); ++black) {
        sizes.push_back(static_cast<std::uint32_t>(random.below(sizes.back() + 2)));
        secrets += sizes.back();
        blacks += black * sizes.back();
      }

      const auto mean = static_cast<int>(((blacks * MeanBound::one_black) + secrets - 1) / secrets);
      const auto rank = static_cast<double>(cost.rank(sizes));
      const MeanBound::OfClass of_class =
          bound.of_class(static_cast<int>(sizes.size()) - 1, static_cast<std::uint32_t>(secrets));
      REQUIRE(of_class.at_mean(mean) <= rank);
      REQUIRE(of_class.least_mean_for(rank) <= mean);
      closest = std::max(closest, sizes.size() > 3 ? of_class.at_mean(mean) / (rank + 1) : 0);
    }
    CHECK(closest > 0.99);
  }
}

TEST_CASE("a census keeps every arrangement within the limit, and drops most others", "[kernels]") {
  using enum Heuristic;
  Random random(35);

  for (const Heuristic heuristic : {knuth, expected_size, entropy}) {
    std::size_t poorer = 0;
    std::size_t dropped = 0;
    for (const Rules& rules : {Rules{6, 6}, Rules{7, 4}, Rules{8, 3}, Rules{6, 8, false}}) {
      const MultisetGame game({.rules = rules, .heuristic = heuristic}, many_secrets,
                              {.census = true});
      REQUIRE(game.mean_bound);

      for (int trial = 0; trial < 6; ++trial) {
        const std::vector<Code> secrets = secrets_in_mid_game(rules, 600, random);
        SecretGroups groups;
        groups.load(secrets, rules.pegs, rules.colors, true);
        SecretTable table;
        SecretTable samples;
        table.load(secrets, rules.pegs, rules.colors);
        samples.load(groups.samples(), rules.pegs, rules.colors);

        const Multiset& multiset = random_multiset(game, random);
        const std::span<const Code> all = game.multisets.arrangements(multiset).codes();
        const std::vector<GuessRank> ranks = ranks_of(game, multiset, secrets);
        const GuessRank limit = std::ranges::min(ranks);

        ClassCensus census(game);
        std::vector<Code> passed;
        REQUIRE(census.take(groups, samples, multiset, class_sizes(game, table, multiset), limit));
        census.sift(all, passed);
        for (std::size_t lane = 0; lane < all.size(); ++lane) {
          REQUIRE((ranks[lane] > limit || std::ranges::binary_search(passed, all[lane])));
          poorer += ranks[lane] > limit ? 1 : 0;
        }
        dropped += all.size() - passed.size();
      }
    }
    CHECK(2 * dropped > poorer);
  }
}

TEST_CASE("the sieve of groups gives each multiset the bound of its classes", "[kernels]") {
  Random random(36);

  for (const Rules& rules : {Rules{1, 9}, Rules{2, 15}, Rules{3, 7}, Rules{4, 8}, Rules{5, 6},
                             Rules{6, 6}, Rules{7, 4}, Rules{8, 4}}) {
    const MultisetGame game({.rules = rules}, many_secrets, {});
    for (const std::size_t most : {30, 500, 0xFFFF}) {
      const std::vector<Code> secrets = secrets_in_mid_game(rules, most, random);
      SecretGroups groups;
      groups.load(secrets, rules.pegs, rules.colors, false);
      SecretTable table;
      table.load(secrets, rules.pegs, rules.colors);

      // Large sets have coarser keys, which may pass a few more.
      std::vector<const Multiset*> expected;
      ClassSizes sizes = class_sizes(game, table, random_multiset(game, random));
      const RankedGuess mark{game.bounds.of_multiset(std::span(sizes)), true, Code(0xFFFF'FFFF)};
      for (const Multiset& multiset : game.multisets.all()) {
        sizes = class_sizes(game, table, multiset);
        if (game.bounds.of_multiset(std::span(sizes)) <= mark.rank) {
          expected.push_back(&multiset);
        }
      }

      std::optional<std::vector<const Multiset*>> on_other_sets;
      on_every_instruction_set([&] {
        MultisetSieve sieve(game);
        sieve.bound_largest_parts(groups, secrets.size());
        const MultisetList below = sieve.below(mark, {});
        const std::vector passed(below.begin(), below.end());

        CHECK(std::ranges::includes(passed, expected));
        CHECK((passed == expected || secrets.size() > 511 || mark.rank >= 127));
        CHECK(std::exchange(on_other_sets, passed).value_or(passed) == passed);
      });
    }
  }
}

TEST_CASE("Knuth's kernel finds the defined arrangement, if that is allowed", "[kernels]") {
  Random random(37);

  for (const Rules& rules : {Rules{1, 9}, Rules{2, 15}, Rules{3, 7}, Rules{4, 8}, Rules{5, 6},
                             Rules{6, 6}, Rules{7, 4}, Rules{8, 3}}) {
    const MultisetGame game({.rules = rules}, many_secrets, {});
    for (const std::size_t most : {3, 9, 20, 70, 248, 248}) {
      const std::vector<Code> secrets = secrets_in_mid_game(rules, most, random);
      SecretTable table;
      table.load(secrets, rules.pegs, rules.colors);

      for (int trial = 0; trial < 8; ++trial) {
        const Multiset& multiset = random_multiset(game, random);
        const Arrangements& arrangements = game.multisets.arrangements(multiset);
        LabelRows rows = arrangements.rows();
        rows.palette = palette_of(multiset);

        LeastLargest expected;
        for (std::size_t lane = 0; lane < arrangements.size(); ++lane) {
          const Code guess = painted(arrangements.codes()[lane], rows.palette);
          const auto largest = static_cast<int>(std::ranges::max(part_sizes(secrets, guess)));
          expected =
              std::min(expected, {largest, !std::ranges::binary_search(secrets, guess), lane});
        }

        on_every_instruction_set([&] {
          const LeastLargestKernel kernel = least_largest_kernel(rules.pegs);
          REQUIRE(kernel(table, multiset, rows, static_cast<int>(secrets.size())) == expected);
          REQUIRE(kernel(table, multiset, rows, expected.largest_part) == expected);
          REQUIRE(kernel(table, multiset, rows, expected.largest_part - 1) == LeastLargest{});
        });
      }
    }
  }
}

TEST_CASE("a walk up the low codes finds the lowest guess that separates", "[kernels]") {
  Random random(38);

  int found = 0;
  for (const Rules& rules :
       {Rules{3, 5}, Rules{5, 7}, Rules{.pegs = 4, .colors = 9, .leading_zero = false}}) {
    const LowCodes low_codes(rules);
    const std::vector<Code> codes = all_codes(rules);
    for (int trial = 0; trial < 20; ++trial) {
      const std::vector<Code> secrets = secrets_in_mid_game(rules, 5, random);
      const auto lowest = std::ranges::find_if(
          codes, [&](Code guess) { return std::ranges::max(part_sizes(secrets, guess)) == 1; });

      on_every_instruction_set([&] {
        std::uint64_t scores = 0;
        if (const std::optional<Code> guess = low_codes.first_to_separate(secrets, scores)) {
          REQUIRE(*guess == *lowest);
          ++found;
        }
      });
    }
  }
  CHECK(found > 20);
}

}  // namespace
}  // namespace perflab::mastermind::testing
