#include "mastermind/exact/memo/memo.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "common/tests/catch.hpp"
#include "mastermind/tests/reference.hpp"

namespace perflab::mastermind::testing {
namespace {

constexpr CodeIndex set_count = 5000;

// How many of the stored sets are found again. None may come back with another's cost.
int store_and_recall(Memo& memo) {
  for (CodeIndex set = 0; set < set_count; ++set) {
    memo.store(memo.key_of_secret(set), {.cost = set, .exact = set % 2 == 0});
  }

  int found = 0;
  for (CodeIndex set = 0; set < set_count; ++set) {
    if (const auto estimate = memo.find(memo.key_of_secret(set))) {
      REQUIRE(estimate->cost == set);
      REQUIRE(estimate->exact == (set % 2 == 0));
      ++found;
    }
  }
  return found;
}

TEST_CASE("the memo keeps every set as it grows", "[basics]") {
  Memo memo(set_count);
  CHECK(store_and_recall(memo) == set_count);
}

TEST_CASE("a full memo forgets, but never confuses", "[basics]") {
  Memo memo(set_count, 256);
  CHECK(store_and_recall(memo) == 192);
}

TEST_CASE("a full memo keeps its largest sets", "[basics]") {
  Memo memo(set_count, 1024);
  for (CodeIndex set = 0; set < set_count; ++set) {
    const auto secrets = static_cast<std::uint16_t>(set < 100 ? 500 : 10);
    memo.store({.key = memo.key_of_secret(set), .secrets = secrets});
  }

  for (CodeIndex set = 0; set < 100; ++set) {
    CHECK(memo.find(memo.key_of_secret(set)).has_value());
  }
}

TEST_CASE("the memo ignores what says less than it knows", "[basics]") {
  Memo memo(1);
  const SetKey key = memo.key_of_secret(0);
  const auto after = [&](Estimate news) {
    memo.store(key, news);
    const Estimate known = memo.find(key).value_or(Estimate{});
    return std::pair(known.cost, known.exact);
  };

  CHECK(after({.cost = 7}) == std::pair(7, false));
  CHECK(after({.cost = 5}) == std::pair(7, false));
  CHECK(after({.cost = 8}) == std::pair(8, false));
  CHECK(after({.cost = 8, .exact = true}) == std::pair(8, true));
  CHECK(after({.cost = 8}) == std::pair(8, true));
}

TEST_CASE("another seed gives other keys", "[basics]") {
  const std::vector<Code> secrets{Code(0x1123), Code(0x4456)};
  CHECK(Memo(1, 64, 0).key_of_secret(0) != Memo(1, 64, 1).key_of_secret(0));
  CHECK(canonical_key(secrets, {}, 0) != canonical_key(secrets, {}, 1));
}

// The least of all the set's rearrangements, which names it beyond doubt.
std::vector<Code> least_image(const std::vector<Code>& secrets, const Rules& rules) {
  std::vector<Code> least = secrets;
  std::array pegs{0, 1, 2};
  std::array colors{1, 2, 3, 4};
  do {
    do {
      std::vector<Code> image(secrets.size());
      for (std::size_t index = 0; index < secrets.size(); ++index) {
        for (const int peg : std::views::reverse(pegs)) {
          image[index] = image[index].followed_by(colors[secrets[index].color_at(peg) - 1]);
        }
      }
      std::ranges::sort(image);
      if (rules.leading_zero || (pegs.back() == 2 && colors.front() == 1)) {
        least = std::min(least, image);
      }
    } while (std::ranges::next_permutation(colors).found);
  } while (std::ranges::next_permutation(pegs).found);
  return least;
}

void check_canonical_keys(const Rules& rules, std::size_t sets_per_image) {
  Random random(11);
  std::map<std::uint64_t, std::vector<Code>> image_by_key;
  std::set<std::vector<Code>> sets;
  std::set<std::vector<Code>> images;

  for (int trial = 0; trial < 1500; ++trial) {
    const std::vector<Code> secrets = possible_secrets(rules, random_history(rules, 12, random));
    const std::vector<Code> image = least_image(secrets, rules);
    const auto known = image_by_key.emplace(canonical_key(secrets, rules, 0).low, image).first;
    REQUIRE(known->second == image);
    sets.insert(secrets);
    images.insert(image);
  }

  CHECK(sets.size() > sets_per_image * images.size());
  CHECK(image_by_key.size() < 2 * images.size());
}

TEST_CASE("only mirror images share a canonical key, and most of them do", "[basics]") {
  check_canonical_keys({.pegs = 3, .colors = 4}, 5);
  check_canonical_keys({.pegs = 3, .colors = 4, .leading_zero = false}, 2);
}

TEST_CASE("all 128 bits of a key count", "[basics]") {
  Memo memo(0);
  memo.store({.low = 1, .high = 2}, {.cost = 7});
  CHECK(memo.find({.low = 1, .high = 2}).has_value());
  CHECK_FALSE(memo.find({.low = 1, .high = 3}).has_value());
}

TEST_CASE("depth limits are kept apart while they matter", "[basics]") {
  CHECK(Memo::key_of_limit(5, 3) != Memo::key_of_limit(5, 4));
  CHECK(Memo::key_of_limit(5, 4) != Memo::key_of_limit(5, 5));
  CHECK(Memo::key_of_limit(5, 5) == Memo::key_of_limit(5, unlimited_guesses));
}

}  // namespace
}  // namespace perflab::mastermind::testing
