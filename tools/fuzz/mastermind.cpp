#include "fuzz/fuzz.hpp"
#include "mastermind/exact/driver/checkpoint.hpp"
#include "mastermind/formats/formats.hpp"
#include "mastermind/verify.hpp"

namespace perflab::fuzz {

void strategy(std::string_view input) {
  using namespace mastermind;
  const StoredStrategy stored = read_strategy(input).stored;

  // Verifying plays every secret, which for a large game would look like a hang.
  constexpr int most_codes = 5000;
  if (code_count(stored.strategy.rules) > most_codes ||
      !verify(stored.strategy, stored.alphabet).valid()) {
    return;
  }

  without_refusal([&] {
    for (const StrategyFormat format : {StrategyFormat::knuth, StrategyFormat::braces,
                                        StrategyFormat::dot, StrategyFormat::csv}) {
      require(!write_strategy(stored.strategy, stored.alphabet, format).empty(), "it is written");
    }
    const std::string json = write_strategy(stored.strategy, stored.alphabet, StrategyFormat::json);
    require(read_strategy(json).stored.strategy == stored.strategy, "a strategy reads back");
  });
}

void mastermind_checkpoint(std::string_view input) {
  const mastermind::Problem problem{.rules = {4, 5}};
  const mastermind::Effort effort;
  mastermind::Run run(problem, effort, 1);
  mastermind::Checkpoint(run).load(as_word_file(input));
}

}  // namespace perflab::fuzz
