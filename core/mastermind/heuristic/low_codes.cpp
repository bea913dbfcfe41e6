#include "mastermind/heuristic/low_codes.hpp"

#include <algorithm>
#include <utility>

#include "common/aligned_bytes.hpp"
#include "mastermind/kernels/for_pegs.hpp"
#include "mastermind/kernels/shortlist.hpp"

namespace perflab::mastermind {
namespace {

// With more secrets, few guesses separate them, and the walk would mostly be in vain.
constexpr std::size_t most_secrets_for(int pegs) { return static_cast<std::size_t>(pegs) + 1; }

// A longer walk would take more time than a scan of the multisets.
std::size_t length_of_walk(const Rules& rules) {
  constexpr std::uint64_t longest = 1 << 18;
  return round_up(std::min(longest, (code_count(rules) / 64) + 1), batch_width);
}

}  // namespace

bool separates(Code guess, std::span<const Code> secrets) {
  const GuessScorer scorer(guess);

  return for_pegs(scorer.pegs(), [&](auto pegs) {
    std::uint64_t seen = 0;
    return std::ranges::all_of(secrets, [&](Code secret) {
      const std::uint64_t reply = std::uint64_t{1} << scorer.score(secret, pegs);
      return (std::exchange(seen, seen | reply) & reply) == 0;
    });
  });
}

LowCodes::LowCodes(const Rules& rules)
    : rules_(rules), codes_(lowest_codes(rules, length_of_walk(rules))) {
  codes_.resize(round_up(codes_.size(), batch_width), codes_.back());
}

std::optional<Code> LowCodes::first_to_separate(std::span<const Code> secrets,
                                                std::uint64_t& scores) const {
  constexpr std::size_t room = most_secrets_for(max_pegs);
  const std::size_t size = secrets.size();
  if (size > most_secrets_for(rules_.pegs)) {
    return std::nullopt;
  }

  alignas(cache_line) std::array<Score, room * batch_width> table;
  std::array<SecretProbe, room> probes;
  std::array<const Score*, room> rows{};
  for (std::size_t secret = 0; secret < size; ++secret) {
    probes[secret] = SecretProbe(secrets[secret], rules_.pegs);
    rows[secret] = &table[secret * batch_width];
  }

  for (std::size_t first = 0; first < codes_.size(); first += batch_width) {
    const auto guesses = std::span(codes_).subspan(first).first<batch_width>();
    score_batch({std::span(probes).first(size), guesses, rules_.pegs, rules_.colors}, table.data());
    scores += size * batch_width;

    std::array<std::uint8_t, batch_width> parts;
    const int most = count_parts({std::span(rows).first(size), batch_width, rules_.pegs}, parts);

    // A winning part counts twice, so enough parts are not yet a proof.
    for (std::size_t lane = 0; std::cmp_greater_equal(most, size) && lane < batch_width; ++lane) {
      if (parts[lane] >= size && separates(guesses[lane], secrets)) {
        return guesses[lane];
      }
    }
  }
  return std::nullopt;
}

}  // namespace perflab::mastermind
