// Pins the work of each tag. Adding a slot, or shipping another choice, must change no line
// here. An edit of the search itself may: check that it was meant, and then pin the new counts.
#include <fmt/format.h>

#include <string_view>

#include "common/tests/catch.hpp"
#include "mastermind/tests/reference.hpp"

namespace perflab::mastermind::testing {
namespace {

struct Pin {
  std::string_view tag;
  Rules rules;
  std::string_view work;  // Nodes, guesses, bounds, memo hits and scores, for the best total.
};

constexpr Rules small{.pegs = 2, .colors = 3};
constexpr Rules large{.pegs = 3, .colors = 5};
constexpr Rules classic{};
constexpr Rules not_lean{.pegs = 5, .colors = 5};

constexpr auto pins = std::to_array<Pin>({
    {"baseline", small, "1489 13401 0 0 14823"},
    {"shared-codewords", small, "1489 13401 0 0 14823"},
    {"isomorphic-guesses", small, "613 1481 0 0 6705"},
    {"eager-abort", small, "349 901 0 0 4095"},
    {"last-two-secrets", small, "14 113 0 0 549"},
    {"size-bounds", large, "47475 68710 47475 0 29402375"},
    {"guess-ordering", large, "36290 36472 36290 0 22904875"},
    {"color-classes", large, "599 606 599 0 427750"},
    {"full-symmetry", large, "167 172 167 0 145750"},
    {"counting-scalar", large, "167 172 167 0 145750"},
    {"scalar-early-exit", large, "167 172 167 0 145750"},
    {"counting-auto", large, "167 172 167 0 145750"},
    {"aligned-16", large, "167 172 167 0 145750"},
    {"counting-sse2", large, "167 172 167 0 145750"},
    {"counting-neon", large, "167 172 167 0 145750"},
    {"lanes", large, "167 172 167 0 145750"},
    {"vector-ranking", large, "167 172 167 0 145750"},
    {"one-step-bound", large, "106 132 240 0 242000"},
    {"memo", large, "80 99 149 54 175375"},
    {"lazy-cache", large, "80 99 149 54 15625"},
    {"score-table", large, "80 99 149 54 15625"},
    {"endgames", large, "23 42 46 12 15625"},
    {"columns-64", large, "23 42 46 12 15625"},
    {"stop-merging", large, "23 42 46 12 15625"},
    {"sieve", classic, "517 2036 3768 443 1679616"},
    {"sift-guesses", classic, "517 2036 3768 443 1679616"},
    {"scan-first", classic, "517 2036 4446 140 1679616"},
    {"shortlist", classic, "517 2036 4446 140 6349568"},
    {"leave-scan", classic, "517 2036 4446 140 6065792"},
    {"canonical-keys", classic, "473 1970 4387 177 6059264"},
    {"fail-soft", classic, "471 1968 4385 177 6059264"},
    {"share-deficit", classic, "430 2411 4640 172 5921408"},
    {"blended-order", classic, "416 2358 4516 161 6103424"},
    {"sliced-tally", classic, "415 2402 4537 161 6069120"},
    {"squeezed-split", classic, "415 2402 4537 161 6069120"},
    {"lean-small-games", classic, "443 2472 4601 135 1679616"},
    {"ceilings", not_lean, "1043 8801 26795 337 93455337"},
    {"floors", not_lean, "1364 11214 32053 343 165883425"},
    {"drop-table", not_lean, "1364 11214 32053 343 156117800"},
    {"marked-split", not_lean, "1364 11214 32053 343 156117800"},
    {"gains", not_lean, "1355 8113 27021 343 144990733"},
    {"two-step", classic, "329 1231 3107 140 5221376"},
    {"warm-start", classic, "602 2686 5081 162 6167424"},
});

TEST_CASE("each tag does the work that is pinned for it", "[configurations]") {
  const auto engines = every_engine();

  for (const Pin& pin : pins) {
    INFO(pin.tag);
    const auto engine = engines.find(fmt::format("tag {}", pin.tag));

    // Only a tag for another processor may be missing.
    if (engine == engines.end()) {
      CHECK((pin.tag == "counting-sse2" || pin.tag == "counting-neon"));
      continue;
    }

    const Counters work = engine->second().solve_exact({.rules = pin.rules}).counters;
    CHECK(fmt::format("{} {} {} {} {}", work.nodes, work.guesses, work.bounds, work.memo_hits,
                      work.scores) == std::string(pin.work));
  }
}

// Nodes, multisets and scores, for Knuth's heuristic on the classic game.
constexpr auto heuristic_pins = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"baseline", "426 0 6284304"},
    {"full-symmetry", "269 0 1067828"},
    {"fresh-rows", "269 0 1067828"},
    {"perfect-secret", "119 0 591891"},
    {"multisets", "119 8183 1348650"},
    {"multiset-bounds", "119 1930 538071"},
    {"leave-early", "119 1930 415371"},
    {"tangents", "119 1930 415371"},
    {"best-bound-first", "119 1227 289801"},
    {"sieve", "119 1235 296641"},
    {"sliced-blacks", "119 1235 296641"},
    {"group-sieve", "119 1227 289801"},
    {"byte-ranks", "119 1227 347099"},
    {"low-codes", "119 925 354796"},
});

TEST_CASE("each tag's heuristic does the work that is pinned for it", "[configurations]") {
  const auto engines = every_engine();

  for (const auto& pin : heuristic_pins) {
    INFO(pin.first);
    const Engine engine = engines.at(fmt::format("tag {}", pin.first))();

    perflab::testing::on_every_instruction_set([&] {
      const HeuristicCounters work = engine.solve_heuristic({}, {.threads = 1}).counters;
      CHECK(fmt::format("{} {} {}", work.nodes, work.multisets, work.scores) ==
            std::string(pin.second));
    });
  }
}

}  // namespace
}  // namespace perflab::mastermind::testing
