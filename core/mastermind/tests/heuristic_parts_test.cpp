// The pieces of the multiset scan, each against its definition.
#include <algorithm>
#include <cmath>

#include "common/tests/catch.hpp"
#include "mastermind/heuristic/multiset_sieve.hpp"
#include "mastermind/heuristic/tangent_bound.hpp"
#include "mastermind/partition.hpp"
#include "mastermind/tests/reference.hpp"
#include "mastermind/verify.hpp"

namespace perflab::mastermind::testing {
namespace {

using perflab::testing::on_every_instruction_set;

std::vector<Code> random_codes(const Rules& rules, std::size_t count, Random& random) {
  std::vector<Code> codes(count);
  std::ranges::generate(codes, [&] { return random_code(rules, random); });
  return codes;
}

PartSizes defined_sizes(const std::vector<Code>& secrets, Code guess, int pegs) {
  PartSizes sizes{};
  for (const Code secret : secrets) {
    ++sizes[score_of(reply_by_definition(secret, guess, pegs))];
  }
  return sizes;
}

// Splits every class by the first block of a multiset's arrangements.
void check_parts(const std::vector<Code>& secrets, const Rules& rules, const Multiset& multiset,
                 const Arrangements& arrangements, bool by_slices) {
  const SplitKernels splitting = split_kernels(rules.pegs, by_slices);
  const ClassKernels kernels = class_kernels(rules.pegs);
  SecretTable table;
  table.load(secrets, rules.pegs, rules.colors);

  ClassSizes class_sizes{};
  const Multiset* const only = &multiset;
  kernels.measure(table, {&only, 1}, {&class_sizes, 1});
  CHECK(class_sizes[0] == defined_sizes(secrets, multiset.lowest, rules.pegs)[0]);

  std::vector<std::uint8_t> hits(round_up(secrets.size(), cache_line));
  kernels.classify(table, multiset, hits.data());

  GuessBlock block{};
  block.palette = palette_of(multiset);
  arrangements.open(0, block);

  for (int some = 1; some <= rules.pegs; ++some) {
    std::vector<std::uint32_t> members(secrets.size() + cache_line);
    members.resize(kernels.list({hits.data(), secrets.size()}, some, members.data()));
    REQUIRE(members.size() == class_sizes[some]);

    std::vector<Slice> slices(1 + (members.size() / Slice::capacity));
    if (splitting.slice != nullptr) {
      splitting.slice(table, members, block.palette, slices.data());
    }
    REQUIRE(splitting.split(table, {members, some, slices.data()}, {}, 0, block));
  }

  for (std::size_t lane = 0; lane < block.count; ++lane) {
    PartSizes sizes{class_sizes[0]};
    for (Score score = 1; score <= winning_score(rules.pegs); ++score) {
      const Reply reply = reply_of(score);
      sizes[score] = block.sizes[reply.black + reply.white][reply.black][lane];
    }

    const Code guess = painted(arrangements.codes()[lane], block.palette);
    REQUIRE(sizes == defined_sizes(secrets, guess, rules.pegs));
  }
}

TEST_CASE("the class kernels count the defined parts", "[kernels]") {
  Random random(31);

  for (int pegs = 1; pegs <= max_pegs; ++pegs) {
    for (const int colors : {2, 5, max_colors}) {
      const Rules rules{pegs, colors};
      const Multisets multisets(rules);

      for (const std::size_t count : {1, 15, 16, 65, 900}) {
        const std::vector<Code> secrets = random_codes(rules, count, random);
        const Multiset& multiset = multisets.all()[random.below(multisets.all().size())];
        on_every_instruction_set([&] {
          for (const bool by_slices : {false, true}) {
            check_parts(secrets, rules, multiset, multisets.arrangements(multiset), by_slices);
          }
        });
      }
    }
  }
}

TEST_CASE("the arrangements of the multisets are the game's codes", "[basics]") {
  for (const Rules& rules : {Rules{1, 3}, Rules{4, 6}, Rules{4, 6, false}, Rules{8, 3}}) {
    const Multisets multisets(rules);

    std::vector<Code> codes;
    for (const Multiset& multiset : multisets.all()) {
      for (const Code labels : multisets.arrangements(multiset).codes()) {
        codes.push_back(painted(labels, palette_of(multiset)));
      }
    }
    std::ranges::sort(codes);
    CHECK(codes == all_codes(rules));
  }
}

TEST_CASE("the vector bounds of all multisets are the plain ones", "[kernels]") {
  Random random(32);

  for (int pegs = 1; pegs <= max_pegs; ++pegs) {
    const Multisets multisets({pegs, 5});
    ClassKeys classes{.takes_largest = pegs % 2 == 0, .pegs = pegs};
    for (auto& table : classes.by_size) {
      std::ranges::generate(table, [&] { return static_cast<std::uint8_t>(2 * random.below(50)); });
    }

    std::vector<PegColumns> secrets(1 + random.below(255));
    for (PegColumns& secret : secrets) {
      std::ranges::generate(
          secret, [&] { return multisets.those_with(1 + static_cast<int>(random.below(5)), 1); });
    }

    std::vector<std::uint8_t> expected(round_up(multisets.all().size(), cache_line));
    plain::bound_multisets(secrets, classes, expected);
    on_every_instruction_set([&] {
      std::vector<std::uint8_t> keys(expected.size());
      bound_multisets(secrets, classes, keys);
      CHECK(keys == expected);
    });
  }
}

TEST_CASE("a partition holds the defined parts, in order", "[basics]") {
  Random random(33);

  for (int pegs = 1; pegs <= max_pegs; ++pegs) {
    for (const int colors : {2, 6, max_colors}) {
      const std::vector<Code> secrets = random_codes({pegs, colors}, 300, random);
      const Code guess = secrets.front();
      CHECK(part_sizes(secrets, guess) == defined_sizes(secrets, guess, pegs));

      const Partition partition(secrets, guess);
      for (Score score = 0; score < score_limit; ++score) {
        std::vector<Code> expected = secrets;
        std::erase_if(expected, [&](Code secret) {
          return score_of(reply_by_definition(secret, guess, pegs)) != score;
        });
        REQUIRE(std::ranges::equal(partition.part(score), expected));
      }
    }
  }
}

TEST_CASE("entropy ties are exact, in the table and beyond it", "[basics]") {
  const PartCost tabled(Heuristic::entropy, 1 << 24);
  const PartCost worked_out(Heuristic::entropy, 1);

  // 4^4 = (2^2)^4, and 6^6 = (2^2)^3 * (3^3)^2.
  CHECK(tabled(4) == 4 * tabled(2));
  CHECK(tabled(6) == (3 * tabled(2)) + (2 * tabled(3)));
  CHECK(fixed_log2(4093 * 4091) == fixed_log2(4093) + fixed_log2(4091));

  for (const std::uint32_t size : {0U, 1U, 2U, 97U, 360U, 131071U, 131072U, 131073U, 1U << 24}) {
    CHECK(tabled(size) == worked_out(size));

    const double exact = size == 0 ? 0 : size * std::log2(size);
    CHECK(std::abs(std::ldexp(static_cast<double>(tabled(size)), -32) - exact) <= size * 1e-8);
  }
}

TEST_CASE("no tangent is above its cost, or overflows a lane", "[basics]") {
  for (const Heuristic heuristic : every_heuristic) {
    const PartCost cost(heuristic, TangentBound::max_secrets);

    for (const std::uint32_t secrets : {2, 3, 12, 100, 361, 1000, 4096}) {
      TangentBound tangent;
      tangent.fit(cost, secrets);

      for (const Tangents::Line& line : tangent.tangents().lines) {
        REQUIRE(line.slope * secrets < GuessBlock::dropped);
        for (int size = 0; std::cmp_less_equal(size, secrets); ++size) {
          REQUIRE((line.slope * size) - line.offset <= tangent.budget(cost(size)));
        }
      }
    }
  }
}

}  // namespace
}  // namespace perflab::mastermind::testing
