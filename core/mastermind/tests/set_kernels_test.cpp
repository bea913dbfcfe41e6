// The kernels behind the shortlist, the tally and the split, against their definitions.
#include <algorithm>
#include <numeric>

#include "common/tests/catch.hpp"
#include "mastermind/exact/bounds/shortlist.hpp"
#include "mastermind/exact/search/codewords.hpp"
#include "mastermind/kernels/tally.hpp"
#include "mastermind/tests/random_rows.hpp"
#include "mastermind/tests/reference.hpp"
#include "mastermind/verify.hpp"

namespace perflab::mastermind::testing {
namespace {

using perflab::testing::on_every_instruction_set;

// In a real set, a guess wins against one secret at most, and has no fewer parts for that.
RandomRows rows_of_a_set(int trial, std::size_t rows, Random& random) {
  const int pegs = 1 + (trial % max_pegs);
  RandomRows scores(pegs, rows, 1 + random.below(300), 1 + static_cast<int>(random.below(40)),
                    random);

  for (std::size_t column = 0; column < scores.view.columns; ++column) {
    bool has_won = false;
    for (std::size_t row = 0; row < rows; ++row) {
      Score& score = scores.matrix.row(row)[column];
      score = score == winning_score(pegs) && std::exchange(has_won, true) ? 0 : score;
    }
  }
  return scores;
}

std::vector<std::uint8_t> parts_by_definition(const RandomRows& scores) {
  std::vector<std::uint8_t> parts(round_up(scores.view.columns, 64));
  for (std::size_t column = 0; column < scores.view.columns; ++column) {
    const std::map<Score, int> sizes = scores.part_sizes(column);
    parts[column] = sizes.size() + sizes.count(winning_score(scores.view.pegs));
  }
  return parts;
}

// Returns the least excess that is dropped.
int sift_by_definition(const RandomRows& scores, const RankingRule& rule, int limit,
                       std::vector<RankedColumn>& passed) {
  const int highest = highest_excess(scores.rows.size());
  int least_dropped = highest;
  for (std::size_t column = 0; column < scores.view.columns; ++column) {
    std::map<Score, int> sizes = scores.part_sizes(column);
    int excess = 1 - static_cast<int>(sizes.erase(winning_score(scores.view.pegs)));
    int squares = 0;
    bool is_allowed = true;
    for (const auto& [score, size] : sizes) {
      for (const int threshold : rule.thresholds) {
        excess = std::min(highest, excess + std::max(0, size - threshold));
      }
      squares += size * size;
      is_allowed = is_allowed && size <= rule.largest_part;
    }

    if (is_allowed && excess < limit) {
      passed.push_back({static_cast<std::uint16_t>(column), static_cast<std::uint16_t>(excess),
                        static_cast<std::uint16_t>(squares)});
    } else if (is_allowed) {
      least_dropped = std::min(least_dropped, excess);
    }
  }
  return least_dropped;
}

TEST_CASE("a tally counts and sifts as defined", "[kernels]") {
  Random random(21);
  for (int trial = 0; trial < 600; ++trial) {
    const std::size_t rows = trial < 255 ? 255 - trial : 1 + random.below(70);
    const RandomRows scores = rows_of_a_set(trial, rows, random);
    const auto draw = [&](std::size_t count, int least = 0) {
      return static_cast<std::uint16_t>(least + random.below(count));
    };
    const RankingRule rule{{1, draw(45, 1), draw(3 * rows, 1)},
                           trial % 3 == 0 ? draw(rows) : static_cast<std::uint16_t>(rows - 1)};
    const int limit = trial % 5 == 0 ? 0xFFFF : draw(2 * rows) - 1;

    const std::vector<std::uint8_t> expected_parts = parts_by_definition(scores);
    std::vector<RankedColumn> expected;
    const int least_dropped = sift_by_definition(scores, rule, limit, expected);

    on_every_instruction_set([&] {
      std::vector<std::uint8_t> parts(expected_parts.size());
      std::vector<std::uint8_t> sizes(parts.size() * tally_bytes(scores.view.pegs));
      const Tally tally{sizes.data(), parts.data(), scores.view.columns, rows, scores.view.pegs};
      REQUIRE(tally_parts(scores.view, tally) == std::ranges::max(expected_parts));
      REQUIRE(parts == expected_parts);

      std::vector<RankedColumn> passed(scores.view.columns);
      const Sifted sifted = sift_tally(tally, rule, limit, passed);
      passed.resize(sifted.count);
      REQUIRE(passed == expected);
      REQUIRE(sifted.least_dropped == least_dropped);
    });
  }
}

TEST_CASE("count_parts gives each column's parts", "[kernels]") {
  Random random(22);
  for (int trial = 0; trial < 200; ++trial) {
    const RandomRows scores = rows_of_a_set(trial, 1 + random.below(40), random);
    const std::vector<std::uint8_t> expected = parts_by_definition(scores);

    on_every_instruction_set([&] {
      std::vector<std::uint8_t> parts(expected.size());
      REQUIRE(count_parts(scores.view, parts) == std::ranges::max(expected));
      REQUIRE(parts == expected);
    });
  }
}

TEST_CASE("sift_ranks lists the columns below the limit", "[kernels]") {
  Random random(23);
  for (std::size_t columns = 1; columns < 150; ++columns) {
    const auto limit = static_cast<std::uint16_t>(columns % 7 == 0 ? 0xFFFF : random.below(40000));
    std::vector<Rank> ranks(columns);
    std::vector<std::uint32_t> expected;
    std::uint16_t least_dropped = Rank::ruled_out;
    for (std::uint32_t column = 0; column < columns; ++column) {
      const auto excess = static_cast<std::uint16_t>(std::min<int>(random.below(70000), 0xFFFF));
      ranks[column] = {excess, static_cast<std::uint16_t>(random.next())};
      if (excess < limit) {
        expected.push_back(column);
      } else {
        least_dropped = std::min(least_dropped, excess);
      }
    }

    on_every_instruction_set([&] {
      std::vector<std::uint32_t> passed(columns);
      const Sifted sifted = sift_ranks(ranks, limit, passed);
      passed.resize(sifted.count);
      REQUIRE(passed == expected);
      REQUIRE(sifted.least_dropped == least_dropped);
    });
  }
}

TEST_CASE("a split keeps each part's secrets in order", "[kernels]") {
  Random random(24);
  for (int trial = 0; trial < 200; ++trial) {
    const RandomRows scores(1 + (trial % max_pegs), 1 + (3 * trial), 3, 1 + (trial % 9), random);
    const Score win = winning_score(scores.view.pegs);

    std::vector<CodeIndex> secrets(scores.rows.size());
    std::iota(secrets.begin(), secrets.end(), 30000);
    std::vector<std::vector<CodeIndex>> expected(win + 1);
    for (std::size_t row = 0; row < secrets.size(); ++row) {
      expected[scores.rows[row][1]].push_back(secrets[row]);
    }

    std::vector<Score> column(round_up(secrets.size(), 64), 1);
    std::ranges::transform(scores.rows, column.begin(), [](const Score* row) { return row[1]; });
    const Replies replies{std::span(column).first(secrets.size()), scores.view.pegs};

    on_every_instruction_set([&] {
      MarkedCodewords marked;
      marked.split(secrets, replies);

      const std::size_t stride = secrets.size() + split_overrun;
      std::vector<CodeIndex> members(win * stride);
      std::vector<std::uint16_t> sizes(win, 99);
      split_set(secrets, replies, {members.data(), stride, sizes.data()});
      for (Score score = 0; score < win; ++score) {
        REQUIRE(std::ranges::equal(std::span(members).subspan(score * stride, sizes[score]),
                                   expected[score]));
        REQUIRE(marked.size(score) == expected[score].size());
        REQUIRE(std::ranges::equal(marked.part(score), expected[score]));
      }
    });
  }
}

// Some codes of a game, as the guesses, and a few of them as the secrets.
struct SampledSet {
  SampledSet(const Rules& game, Random& random) : rules(game), guesses(100 + random.below(500)) {
    std::ranges::generate(guesses, [&] { return random_code(rules, random); });
    for (std::size_t secret = 0; secret < guesses.size(); secret += 1 + random.below(20)) {
      secrets.push_back(static_cast<CodeIndex>(secret));
    }
  }

  std::vector<std::uint8_t> parts_of(std::span<const CodeIndex> subset) const {
    std::vector<std::uint8_t> parts(round_up(guesses.size(), 64));
    for (std::size_t column = 0; column < guesses.size(); ++column) {
      std::map<Reply, int> sizes;
      for (const CodeIndex secret : subset) {
        ++sizes[reply_by_definition(guesses[secret], guesses[column], rules.pegs)];
      }
      parts[column] = sizes.size() + sizes.count({.black = rules.pegs});
    }
    return parts;
  }

  Rules rules;
  std::vector<Code> guesses;
  std::vector<CodeIndex> secrets;
};

TEST_CASE("a shortlist finds the most parts of a subset, or says that it has no room",
          "[kernels]") {
  Random random(25);
  for (int trial = 0; trial < 64; ++trial) {
    const SampledSet set({1 + (trial % max_pegs), 2 + static_cast<int>(random.below(14))}, random);
    const std::vector<std::uint8_t> parts = set.parts_of(set.secrets);
    const Shortlist::Guesses guesses{set.guesses, parts, std::ranges::max(parts)};
    const auto subset = std::span(set.secrets).first(1 + random.below(set.secrets.size()));
    const int most = std::ranges::max(set.parts_of(subset));

    on_every_instruction_set([&] {
      Shortlist shortlist;
      shortlist.open(set.rules, guesses, set.secrets, 0);
      CHECK_FALSE(shortlist.most_parts(subset, 99, 0).has_value());

      shortlist.open(set.rules, guesses, set.secrets, 1 << 20);
      const int upper_bound = shortlist.most_parts(subset, 99, most + 1).value_or(0);
      CHECK((upper_bound == most || upper_bound == most + 1));
      CHECK(shortlist.most_parts(subset, most - 1, 0) == most - 1);
      CHECK(shortlist.most_parts(subset, 99, most - 1) == most);
    });
  }
}

}  // namespace
}  // namespace perflab::mastermind::testing
