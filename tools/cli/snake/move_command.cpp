#include <fmt/format.h>

#include "cli/common/terminal.hpp"
#include "cli/common/terminal_run.hpp"
#include "cli/snake/commands.hpp"
#include "cli/snake/pictures.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "snake/drawing.hpp"

namespace perflab::cli {
namespace {

struct MoveResult {
  snake::Decision decision;
  double seconds;
};

int seat_to_move(const snake::Request& request, const std::optional<std::string>& you) {
  if (you) {
    return find_snake(request.position, *you);
  }
  try {
    return request.own_seat();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}; choose a snake, as with --you A", error.what()));
  }
}

MoveResult think(const snake::Request& request, int seat, snake::Effort effort) {
  if (!effort.limits.any()) {
    effort.limits.time = request.time_to_think();
  }

  TerminalRun run;
  run.control.on_progress = [&run](const Progress& now) {
    if (run.line.is_due()) {
      run.line.show(std::string(now.what));
    }
  };

  snake::SearchMemory memory;
  const snake::Decision decision =
      snake::shipped_engine().search(request.position, seat, effort, memory, run.control);
  return {decision, run.line.seconds()};
}

std::string score_in_words(const snake::Decision& decision) {
  if (decision.searcher == snake::Searcher::mcts) {
    return fmt::format("mean reward {:.3f}", decision.score / 1000.0);
  }

  const std::string turns = counted(decision.turns_to_verdict(), "turn", "turns");
  switch (decision.verdict()) {
    case snake::Verdict::win:
      return fmt::format("wins in {}", turns);
    case snake::Verdict::draw:
      return fmt::format("can be held to a draw in {}", turns);
    case snake::Verdict::loss:
      return fmt::format("can be out in {}", turns);
    default:
      return fmt::format("score {:+}", decision.score);
  }
}

nlohmann::ordered_json line_as_json(const std::vector<snake::PlayedTurn>& turns) {
  auto line = nlohmann::ordered_json::array();
  for (const snake::PlayedTurn& turn : turns) {
    nlohmann::ordered_json& moves = line.emplace_back();
    for (std::size_t seat = 0; seat < turn.moves.size(); ++seat) {
      moves[turn.snakes[seat].id] = name_of(turn.moves[seat]);
    }
  }
  return line;
}

std::string line_in_words(const std::vector<snake::PlayedTurn>& turns,
                          std::span<const snake::Snake> cast, int own_seat) {
  std::string text = turns.empty() ? "" : "Main line:\n";
  for (const snake::Snake& each : cast.first(turns.empty() ? 0 : cast.size())) {
    text += fmt::format("  {}{}", letter_of(each, cast),
                        each.id == cast[own_seat].id ? " (you)" : "      ");
    for (const snake::PlayedTurn& turn : turns) {
      const auto found = std::ranges::find(turn.snakes, each.id, &snake::Snake::id);
      if (found != turn.snakes.end()) {
        text += fmt::format(" {:<5}", name_of(turn.moves[found - turn.snakes.begin()]));
      }
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace

Outcome run_move(const MoveArguments& arguments) {
  const snake::Effort effort = arguments.search.effort();
  const snake::Request request = read_request(arguments.file).request;
  if (request.warning) {
    show_warning("snake-bot: " + *request.warning);
  }
  const snake::Position& position = request.position;
  const int seat = seat_to_move(request, arguments.you);

  const auto [decision, seconds] = think(request, seat, effort);
  const auto turns = snake::play_line(snake::shipped_engine(), position, decision.line);

  std::string text = fmt::format(
      "{}: {}\n{} to depth {}, {} in {:.3f} s{}\n", name_of(decision.move),
      score_in_words(decision), name_of(decision.searcher), decision.depth,
      counted(decision.nodes, "node", "nodes"), seconds, decision.stopped ? ", stopped" : "");
  text += line_in_words(turns, position.snakes, seat);
  if (arguments.draws) {
    text += fmt::format("\n{}{}", picture_of(position, position.snakes),
                        picture_of(turns, position.snakes));
  }

  return {.json = {{"move", name_of(decision.move)},
                   {"depth", decision.depth},
                   {"nodes", decision.nodes},
                   {"score", decision.score},
                   {"verdict", name_of(decision.verdict())},
                   {"searcher", name_of(decision.searcher)},
                   {"line", line_as_json(turns)},
                   {"seconds", seconds},
                   {"stopped", decision.stopped}},
          .text = text,
          .exit_code = decision.stopped ? ExitCode::stopped : ExitCode::done};
}

}  // namespace perflab::cli
