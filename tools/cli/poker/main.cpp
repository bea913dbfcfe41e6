#include "cli/common/options.hpp"
#include "cli/poker/commands.hpp"

namespace perflab::cli {
namespace {

// Ranking and counting are over in a moment, so only equity has a use for --threads.
struct Arguments {
  CardWords hand;
  std::optional<int> hand_size;
  EquityArguments equity;
};

void add_rank(Program& program, Arguments& arguments) {
  CLI::App& command = program.add_command("rank", "Give the rank and the best five of 5 to 7 cards",
                                          "  poker rank AsKsQsJsTs\n"
                                          "  poker rank 2d 6s 6c 3d 10c K♠ K♥",
                                          [&arguments] { return run_rank(arguments.hand); });

  command.add_option("CARDS", arguments.hand, "Faces 2-9, T, J, Q, K, A; suits c, d, h, s")
      ->required();
  add_threads(command, arguments.equity.threads);
}

void add_count(Program& program, Arguments& arguments) {
  CLI::App& command = program.add_command(
      "count", "Count all hands of one size by their category", "  poker count --cards 5",
      [&arguments] { return run_count(arguments.hand_size.value_or(7)); });

  add_number(command, "--cards", arguments.hand_size, "Cards in a hand: 5, 6 or 7 (default 7)");
  add_threads(command, arguments.equity.threads);
}

void add_equity(Program& program, EquityArguments& arguments) {
  CLI::App& command = program.add_command(
      "equity", "Give each player's share of the pot in Texas hold'em, exactly or by sampling",
      "  poker equity AhAs KdKc\n"
      "  poker equity QQ+,AKs random\n"
      "  poker equity 99-22 'AQs-A8s KK:0.5' --board Th7d2s --dead Kc\n"
      "  poker equity AK random random random --samples 10M --seed 7",
      [&arguments] { return run_equity(arguments); });

  command
      .add_option("RANGES", arguments.ranges,
                  "One for each of 2 to 9 players, with terms such as AhKh, QQ, AKs, AKo, 22+, "
                  "A2s+, 99-22, 76s-32s, AQs:0.75 or random")
      ->required();

  // One word each time, since more would take the ranges that follow for cards.
  command.add_option("--board", arguments.board, "Up to five cards that all players share")
      ->allow_extra_args(false);
  command.add_option("--dead", arguments.dead, "Cards that are out of play")
      ->allow_extra_args(false);

  add_optional(command, "--samples", arguments.samples,
               "Draw this many deals, as in 1000000 or 10M, and give a 95% interval");
  add_optional(command, "--seed", arguments.seed, "Draw other samples (default 1)");
  add_optional(command, "--time-limit", arguments.time_limit,
               "Stop after this time, as in 90 or 20min, with a sampled answer");
  add_threads(command, arguments.threads);
}

int run(int argc, char** argv) {
  CLI::App app("Ranks poker hands, and works out equity.", "poker");
  Program program(app);

  Arguments arguments;
  add_rank(program, arguments);
  add_count(program, arguments);
  add_equity(program, arguments.equity);

  app.footer(
      "Examples:\n"
      "  poker rank AsKsQsJsTs\n"
      "  poker count --cards 7\n"
      "  poker equity AhKh QsQd --board Qh7h2c");
  return program.run(argc, argv);
}

}  // namespace
}  // namespace perflab::cli

int main(int argc, char** argv) { return perflab::cli::run(argc, argv); }
