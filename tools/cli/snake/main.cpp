#include "cli/common/options.hpp"
#include "cli/snake/commands.hpp"

namespace perflab::cli {
namespace {

// Every command takes --threads, but only perft and arena have a use for it.
struct Arguments {
  PerftArguments perft;
  StepArguments step;
  MoveArguments move;
  ServeArguments serve;
  ArenaArguments arena;
  int unused_threads = all_cores;
};

void add_file(CLI::App& command, std::string& file) {
  command.add_option("FILE", file, "A Battlesnake /move request, or - for standard input")
      ->required();
}

void add_search(CLI::App& command, SearchArguments& search) {
  command.add_option("--searcher", search.searcher,
                     "alpha-beta, mcts, or auto (default), which goes by the number of snakes");
  add_number(command, "--depth", search.depth, "Search at most this many turns, by alpha-beta");
  add_number(command, "--time-ms", search.time_ms, "Search for at most this many milliseconds");
  add_optional(command, "--nodes", search.nodes, "Apply at most this many joint moves, as in 50K");
}

void add_perft(Program& program, PerftArguments& arguments) {
  CLI::App& command = program.add_command(
      "perft", "Count the sequences of joint moves after which the game goes on",
      "  snake-bot perft duel.json --depth 7", [&arguments] { return run_perft(arguments); });

  add_file(command, arguments.file);
  add_number(command, "--depth", arguments.depth, "Count to this many turns, from 1 to 64");
  command.get_option("--depth")->required();
  add_threads(command, arguments.threads);
}

CLI::App& add_step(Program& program, StepArguments& arguments) {
  CLI::App& command = program.add_command(
      "step", "Play one turn, and draw the board or give the next request",
      "  snake-bot step duel.json --moves a=up,b=left\n"
      "  snake-bot step duel.json --moves a=up,b=left --json | snake-bot move -",
      [&] { return run_step(arguments, program.prints_json()); });

  add_file(command, arguments.file);
  command
      .add_option_function<std::string>(
          "--moves", [&](const std::string& list) { arguments.moves.push_back(list); },
          "ID=MOVE for every snake, joined by commas. A name or a drawing's letter serves as an id")
      ->trigger_on_parse();
  add_optional(command, "--seed", arguments.seed,
               "Also spawn food and shrink a royale's board, by chance with this seed");
  return command;
}

CLI::App& add_move(Program& program, MoveArguments& arguments) {
  CLI::App& command = program.add_command(
      "move", "Choose a move. Without a limit, it takes as long as the server would",
      "  snake-bot move duel.json --time-ms 100\n"
      "  snake-bot move duel.json --depth 6 --draw\n"
      "  snake-bot move duel.json --searcher mcts --nodes 50K --you b",
      [&arguments] { return run_move(arguments); });

  add_file(command, arguments.file);
  add_search(command, arguments.search);
  add_optional(command, "--you", arguments.you, "Move this snake, and not the request's own");
  command.add_flag("--draw", arguments.draws, "Draw the board, and each turn of the main line");
  return command;
}

CLI::App& add_serve(Program& program, ServeArguments& arguments) {
  CLI::App& command =
      program.add_command("serve", "Play real games through the Battlesnake HTTP API",
                          "  snake-bot serve\n"
                          "  snake-bot serve --host 0.0.0.0 --port 8080 --margin-ms 200",
                          [&] { return run_serve(arguments, program.prints_json()); });

  command.add_option("--host", arguments.host, "The address to listen on (default 127.0.0.1)");
  add_number(command, "--port", arguments.port, "The port (default 8000), or 0 for any free one");
  add_number(command, "--margin-ms", arguments.margin_ms,
             "The part of a game's time-out that is left for the network (default 150)");
  add_search(command, arguments.search);
  command.add_flag("--verbose", arguments.is_verbose, "Show each move on standard error");
  return command;
}

void add_arena(Program& program, ArenaArguments& arguments) {
  CLI::App& command = program.add_command(
      "arena", "Play seeded games between players, and give each score with its interval",
      "  snake-bot arena auto flood-fill --games 20\n"
      "  snake-bot arena alpha-beta mcts --snakes 4 --time-ms 5\n"
      "  snake-bot arena alpha-beta,depth=2 alpha-beta,depth=4 --ruleset royale --seed 7",
      [&arguments] { return run_arena(arguments); });

  command
      .add_option("PLAYERS", arguments.players,
                  "Two or more of auto, alpha-beta, mcts, flood-fill and random. A search takes "
                  "depth=, time-ms= and nodes= after commas")
      ->required();
  add_number(command, "--games", arguments.games, "How many to play (default 100)");
  add_number(command, "--snakes", arguments.snakes,
             "Snakes in a game, shared among the players (default one each). With 1, the player "
             "that lasts longest alone wins");
  add_number(command, "--time-ms", arguments.time_ms,
             "The time for a move of a search that names no limit (default 20)");
  command.add_option("--ruleset", arguments.ruleset,
                     fmt::format("One of {} (default standard)", snake::ruleset_names));
  add_number(command, "--width", arguments.width, "From 7 to 25 (default 11)");
  add_number(command, "--height", arguments.height, "From 7 to 25 (default: the width)");
  add_number(command, "--max-turns", arguments.max_turns,
             "The snakes that live this long share the game (default 5000)");
  add_optional(command, "--seed", arguments.seed, "Play other games (default 1)");
  add_threads(command, arguments.threads);
}

int run(int argc, char** argv) {
  CLI::App app("Simulates Battlesnake exactly, and plays it.", "snake-bot");
  Program program(app);

  Arguments arguments;
  add_perft(program, arguments.perft);
  add_threads(add_step(program, arguments.step), arguments.unused_threads);
  add_threads(add_move(program, arguments.move), arguments.unused_threads);
  add_threads(add_serve(program, arguments.serve), arguments.unused_threads);
  add_arena(program, arguments.arena);

  app.footer(
      "Examples:\n"
      "  snake-bot move duel.json --depth 6 --draw\n"
      "  snake-bot serve --port 8000\n"
      "  snake-bot arena auto flood-fill --games 20");
  return program.run(argc, argv);
}

}  // namespace
}  // namespace perflab::cli

int main(int argc, char** argv) { return perflab::cli::run(argc, argv); }
