#include "cli/common/options.hpp"
#include "cli/mastermind/attempt.hpp"
#include "cli/mastermind/commands.hpp"

namespace perflab::cli {
namespace {

void add_rule_options(CLI::App& command, RuleArguments& rules) {
  add_number(command, "--pegs", rules.pegs, "Pegs in a code: 1 to 8 (default 4)");
  add_number(command, "--colors", rules.colors, "Colours: 2 to 15 (default 6), as 1-9, A-F");
  add_optional(command, "--alphabet", rules.alphabet, "The colours' own symbols, as in RGBYOP");
  command.add_flag("--no-repeats", rules.no_repeats, "No secret or guess repeats a colour");
  command.add_flag("--no-leading-zero", rules.no_leading_zero,
                   "No secret or guess starts with the alphabet's first colour");
  command.add_flag("--consistent", rules.consistent, "Only possible secrets may be guessed");
  add_threads(command, rules.threads);
}

void add_advice_options(CLI::App& command, AdviceArguments& advice) {
  add_rule_options(command, advice.rules);
  add_optional(command, "--strategy", advice.strategy,
               "How guesses are chosen (default: optimal where that is quick, else entropy)")
      ->transform(CLI::IsMember(strategy_names(), CLI::ignore_case));
  add_optional(command, "--follow", advice.follow, "Take the guesses from this saved strategy")
      ->excludes("--strategy");
}

void add_effort_options(CLI::App& command, EffortArguments& effort) {
  add_optional(command, "--time-limit", effort.time_limit,
               "Stop after this time, as in 90 or 20min, with the best strategy so far");
  add_optional(command, "--checkpoint", effort.checkpoint,
               "Keep the search's state in this file, and resume from it if it exists");
  add_optional(command, "--memory", effort.memory, "Use at most this much memory, as in 512M");
  add_number(command, "--width", effort.width,
             "Try only this many guesses at each node: quicker, but no proof");
  add_number(command, "--key-seed", effort.key_seed, "Use other hash keys, to confirm a result");
  add_optional(command, "--without", effort.without,
               "Do without a pruning rule, to confirm a result")
      ->transform(CLI::IsMember(pruning_rule_names(), CLI::ignore_case));
}

void add_solve(Program& program, SolveArguments& arguments) {
  CLI::App& command = program.add_command(
      "solve", "Find a strategy for every secret: a proved optimum, or a heuristic's",
      "  mastermind solve\n"
      "  mastermind solve --max-depth 5 --out classic.html\n"
      "  mastermind solve --pegs 3 --colors 4 --objective depth --tree\n"
      "  mastermind solve --alphabet 0123456789 --no-repeats\n"
      "  mastermind solve --pegs 6 --colors 5 --time-limit 5min --checkpoint 5x6.checkpoint\n"
      "  mastermind solve --pegs 5 --colors 8 --width 4\n"
      "  mastermind solve --pegs 5 --colors 8 --strategy knuth --first best",
      [&] { return run_solve(arguments, program.prints_json()); });

  add_rule_options(command, arguments.rules);
  command.add_option("--strategy", arguments.strategy, "How guesses are chosen (default: optimal)")
      ->transform(CLI::IsMember(strategy_names(), CLI::ignore_case));
  command.add_option("--objective", arguments.objective, "Best average (default) or worst case")
      ->transform(CLI::IsMember({"total", "depth"}, CLI::ignore_case));
  add_number(command, "--max-depth", arguments.max_depth, "No game may take more guesses");
  add_optional(command, "--first", arguments.first,
               "Open with this guess, or try each opening with 'best'");
  add_optional(command, "--out", arguments.out,
               "Save the strategy as .json, .knuth, .braces, .dot, .csv or .html");
  command.add_flag("--tree", arguments.tree, "Print the whole strategy");
  add_effort_options(command, arguments.effort);
}

void add_next(Program& program, NextArguments& arguments) {
  CLI::App& command =
      program.add_command("next", "Give the next guess for a game in progress",
                          "  mastermind next 1123:1,1\n"
                          "  mastermind next RRGB:bw RYYO:1A2B --alphabet RGBYOP\n"
                          "  mastermind next 11223:0,2 --colors 8 --strategy knuth\n"
                          "  mastermind next 1123:1,1 --follow classic.json",
                          [&arguments] { return run_next(arguments); });

  command.add_option("TURNS", arguments.turns, "The turns so far, each as GUESS:BLACK,WHITE");
  add_advice_options(command, arguments.advice);
  add_number(command, "--show", arguments.show, "List this many of the secrets left (default 24)");
}

void add_play(Program& program, PlayArguments& arguments) {
  CLI::App& command = program.add_command(
      "play", "Play a game in the terminal",
      "  mastermind play\n"
      "  mastermind play --as codemaker --alphabet RGBYOP",
      [&] { return run_play(arguments, program.prints_json() ? stderr : stdout); });

  command
      .add_option("--as", arguments.role,
                  "Your role: you guess (the default), or you reply to the program's guesses")
      ->transform(CLI::IsMember({"codebreaker", "codemaker"}, CLI::ignore_case));
  add_advice_options(command, arguments.advice);
  add_number(command, "--seed", arguments.seed, "Draw the same secret each time");
  add_optional(command, "--secret", arguments.secret, "Set the secret for a codebreaker")
      ->excludes("--seed");
}

void add_verify(Program& program, VerifyArguments& arguments) {
  CLI::App& command = program.add_command("verify", "Play a saved strategy against every secret",
                                          "  mastermind verify classic.json\n"
                                          "  mastermind verify classic.knuth --consistent",
                                          [&arguments] { return run_verify(arguments); });

  command.add_option("FILE", arguments.file, "JSON, Knuth's notation or braces")->required();
  add_rule_options(command, arguments.rules);
}

void add_convert(Program& program, ConvertArguments& arguments) {
  CLI::App& command =
      program.add_command("convert", "Check a saved strategy, and write it in another format",
                          "  mastermind convert classic.json classic.dot\n"
                          "  mastermind convert classic.knuth classic.html --alphabet RGBYOP",
                          [&arguments] { return run_convert(arguments); });

  command.add_option("IN", arguments.source, "JSON, Knuth's notation or braces")->required();
  command
      .add_option("OUT", arguments.destination,
                  "A .json, .knuth, .braces, .dot, .csv or .html file")
      ->required();
  add_rule_options(command, arguments.rules);
}

void add_score(Program& program, ScoreArguments& arguments) {
  CLI::App& command = program.add_command("score", "Give the black and white pegs for a guess",
                                          "  mastermind score 1234 1122\n"
                                          "  mastermind score RGBY YGRR --alphabet RGBYOP",
                                          [&arguments] { return run_score(arguments); });

  command.add_option("SECRET", arguments.secret, "The code; its length sets the pegs")->required();
  command.add_option("GUESS", arguments.guess, "The guess")->required();
  add_rule_options(command, arguments.rules);
}

int run(int argc, char** argv) {
  CLI::App app("Plays Mastermind, and finds provably optimal strategies.", "mastermind");
  Program program(app);

  SolveArguments solve;
  NextArguments next;
  PlayArguments play;
  VerifyArguments verify;
  ConvertArguments convert;
  ScoreArguments score;
  add_solve(program, solve);
  add_next(program, next);
  add_play(program, play);
  add_verify(program, verify);
  add_convert(program, convert);
  add_score(program, score);

  app.footer(
      "Examples:\n"
      "  mastermind play\n"
      "  mastermind next 1123:1,1\n"
      "  mastermind solve --out classic.json\n"
      "  mastermind convert classic.json classic.html");
  return program.run(argc, argv);
}

}  // namespace
}  // namespace perflab::cli

int main(int argc, char** argv) { return perflab::cli::run(argc, argv); }
