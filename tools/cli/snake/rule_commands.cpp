// perft and step.
#include <fmt/format.h>

#include <sstream>

#include "cli/common/columns.hpp"
#include "cli/common/terminal.hpp"
#include "cli/common/terminal_run.hpp"
#include "cli/snake/commands.hpp"
#include "cli/snake/pictures.hpp"
#include "common/error.hpp"
#include "common/quantities.hpp"
#include "common/text.hpp"
#include "snake/arena/referee.hpp"

namespace perflab::cli {
namespace {

std::vector<std::uint64_t> count_with_progress(const snake::Position& position,
                                               const PerftArguments& arguments) {
  TerminalRun run({.threads = arguments.threads});
  return snake::shipped_engine().perft(position, arguments.depth.value_or(0), run.control);
}

std::string trimmed(std::string text) {
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

std::vector<snake::Move> parse_moves(const snake::Position& position,
                                     const std::vector<std::string>& lists) {
  std::vector<std::optional<snake::Move>> given(position.seats());
  for (const std::string& list : lists) {
    std::istringstream stream(list);
    for (std::string pair; std::getline(stream, pair, ',');) {
      const std::size_t sign = pair.rfind('=');
      if (squeeze(pair).empty()) {
        continue;
      }
      if (sign == std::string::npos) {
        throw InputError(fmt::format("--moves takes pairs such as ID=up, not {}", quote(pair)));
      }

      const int seat = find_snake(position, trimmed(pair.substr(0, sign)));
      if (given[seat]) {
        throw InputError(fmt::format("--moves moves {} twice", quote(position.snakes[seat].id)));
      }
      given[seat] = snake::parse_move(pair.substr(sign + 1));
    }
  }

  std::vector<snake::Move> moves;
  for (const std::optional<snake::Move>& move : given) {
    if (!move) {
      throw InputError(fmt::format("--moves has no move for {}; every snake needs one",
                                   quote(position.snakes[moves.size()].id)));
    }
    moves.push_back(*move);
  }
  return moves;
}

}  // namespace

Outcome run_perft(const PerftArguments& arguments) {
  const snake::Position position = read_request(arguments.file).request.simulated_position();
  if (position.is_over()) {
    show_warning("snake-bot: this game is over; a snake plays on alone only in the solo ruleset");
  }

  const std::vector<std::uint64_t> counts = count_with_progress(position, arguments);
  const bool stopped = std::ssize(counts) < arguments.depth;

  std::vector<Cells> rows{{"Depth", "Games going on"}};
  for (std::size_t depth = 1; depth <= counts.size(); ++depth) {
    rows.push_back({std::to_string(depth), with_commas(counts[depth - 1])});
  }
  return {.json = {{"perft", counts}, {"stopped", stopped}},
          .text = in_columns(rows) + (stopped ? "Stopped before the next depth.\n" : ""),
          .exit_code = stopped ? ExitCode::stopped : ExitCode::done};
}

Outcome run_step(const StepArguments& arguments, bool prints_json) {
  const RequestFile file = read_request(arguments.file);
  const snake::Position& before = file.request.simulated_position();

  snake::Step step = snake::shipped_engine().step(before, parse_moves(before, arguments.moves));
  if (arguments.seed) {
    snake::play_chance_of_turn(step.position, parse_count(*arguments.seed, "--seed"));
  }

  const std::string text =
      prints_json ? snake::next_request(file.text, step) + "\n"
                  : picture_of(step.position, before.snakes) + eliminations_of(step, before.snakes);
  return {.json = {}, .text = {}, .stream = [text](const Printer& print) { print(text); }};
}

}  // namespace perflab::cli
