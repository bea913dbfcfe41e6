// score/m^n: the scorer alone. It scores 64 seeded secrets against every code.
// rows/m^n: the score cache. From empty, it fetches 16,384 rows at random and reads them.
#include <memory>
#include <string>
#include <vector>

#include "../common/runner.hpp"
#include "cases.hpp"
#include "common/random.hpp"
#include "mastermind/verify.hpp"

namespace perflab::mastermind {
namespace {

constexpr std::size_t rows_per_iteration = 64;
constexpr std::size_t fetches_per_iteration = 16384;

// With four pegs, these give tables from 64 KiB to 410 MiB.
constexpr std::array cached_colors{4, 5, 6, 7, 8, 10, 12};

std::vector<CodeIndex> seeded_secrets(const Rules& rules) {
  Random random(1);
  std::vector<CodeIndex> secrets(rows_per_iteration);
  for (CodeIndex& secret : secrets) {
    secret = static_cast<CodeIndex>(random.below(code_count(rules)));
  }
  return secrets;
}

// A checksum of the first few seeded rows, in which each score's place matters.
template <class RowOf>
std::uint64_t checksum(const Rules& rules, const RowOf& row_of) {
  constexpr std::size_t rows_checked = 4;
  const std::vector<CodeIndex> secrets = seeded_secrets(rules);

  std::uint64_t sum = 0;
  for (const CodeIndex secret : std::span(secrets).first(rows_checked)) {
    for (const Score score : row_of(secret)) {
      sum = (31 * sum) + score;
    }
  }
  return sum;
}

std::uint64_t checksum_by_definition(const Rules& rules) {
  const std::vector<Code> codes = all_codes(rules);

  return checksum(rules, [&](CodeIndex secret) {
    std::vector<Score> row;
    row.reserve(codes.size());
    for (const Code guess : codes) {
      row.push_back(score_of(reply_by_definition(codes[secret], guess, rules.pegs)));
    }
    return row;
  });
}

void score_case(benchmark::State& state, const Rules& rules) {
  const Engine engine = selected_engine();
  const CodeList codes(rules, all_codes(rules), engine.alignment);
  const std::vector<CodeIndex> secrets = seeded_secrets(rules);

  AlignedBytes storage(codes.size());
  const std::span<Score> row(storage.data(), codes.size());
  const auto score_row = [&](CodeIndex secret) {
    engine.scoring(codes[secret], codes, row);
    return row;
  };

  for ([[maybe_unused]] const auto iteration : state) {
    for (const CodeIndex secret : secrets) {
      score_row(secret);
      benchmark::ClobberMemory();
    }
  }

  bench::report_answer(state, checksum(rules, score_row), checksum_by_definition(rules));
  bench::report_counter(state, "size", codes.size());
  bench::report_counter(state, "scores", rows_per_iteration * codes.size());
}

// Reading one score from each cache line makes the whole row arrive, and adds little else.
unsigned read_row(std::span<const Score> row) {
  unsigned sum = 0;
  for (std::size_t guess = 0; guess < row.size(); guess += cache_line) {
    sum += row[guess];
  }
  return sum;
}

void rows_case(benchmark::State& state, const Rules& rules) {
  const Engine engine = selected_engine();
  const std::uint64_t size = code_count(rules);

  std::unique_ptr<RowSource> rows;
  for ([[maybe_unused]] const auto iteration : state) {
    rows.reset();
    rows = engine.open_rows(rules);

    Random random(2);
    for (std::size_t fetch = 0; fetch < fetches_per_iteration; ++fetch) {
      unsigned sum = read_row(rows->row(static_cast<CodeIndex>(random.below(size))));
      benchmark::DoNotOptimize(sum);
    }
  }

  bench::report_counter(state, "size", size);
  bench::report_counter(state, "scores", rows->scores());

  const auto fetch_row = [&rows](CodeIndex secret) { return rows->row(secret); };
  bench::report_answer(state, checksum(rules, fetch_row), checksum_by_definition(rules));
}

}  // namespace

void register_score_cases() {
  for (const BenchedGame& game : benched_games) {
    const std::string name = "score/" + size_name(game.rules());
    benchmark::RegisterBenchmark(name.c_str(), score_case, game.rules());
  }

  for (const int colors : cached_colors) {
    const Rules rules{.pegs = 4, .colors = colors};
    const std::string name = "rows/" + size_name(rules);
    benchmark::RegisterBenchmark(name.c_str(), rows_case, rules);
  }
}

}  // namespace perflab::mastermind
