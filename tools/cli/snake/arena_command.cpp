#include <fmt/format.h>

#include <cmath>

#include "cli/common/columns.hpp"
#include "cli/common/terminal.hpp"
#include "cli/common/terminal_run.hpp"
#include "cli/snake/commands.hpp"
#include "common/quantities.hpp"
#include "common/text.hpp"
#include "snake/arena/arena.hpp"

namespace perflab::cli {
namespace {

snake::Match match_of(const ArenaArguments& arguments) {
  snake::Match match;
  for (const std::string& text : arguments.players) {
    match.players.push_back(
        snake::Player::parse(text, arguments.time_ms.value_or(snake::default_arena_ms)));
  }

  snake::Setting& setting = match.setting;
  setting.rules = snake::parse_ruleset(arguments.ruleset);
  setting.width = arguments.width.value_or(setting.width);
  setting.height = arguments.height.value_or(setting.width);
  const int one_for_each = static_cast<int>(match.players.size());
  setting.snakes = arguments.snakes.value_or(setting.rules.solo ? 1 : one_for_each);

  match.games = arguments.games.value_or(match.games);
  match.max_turns = arguments.max_turns.value_or(match.max_turns);
  match.seed = arguments.seed ? parse_count(*arguments.seed, "--seed") : match.seed;
  return match;
}

snake::MatchResult play_with_progress(const snake::Match& match, int threads) {
  TerminalRun run({.threads = threads});
  return snake::play_match(snake::shipped_engine(), match, run.control);
}

std::string in_percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string interval_of(const snake::PlayerResult& result) {
  return fmt::format("{} to {}", in_percent(result.low), in_percent(result.high));
}

// A player leads only if its interval lies above an even share.
std::string conclusion_of(const snake::Match& match, const snake::MatchResult& result) {
  const auto best = std::ranges::max_element(result.players, {}, &snake::PlayerResult::score);
  if (best->low <= 1.0 / static_cast<double>(match.players.size())) {
    return "no clear lead";
  }
  return fmt::format("{} leads", match.players[best - result.players.begin()].name);
}

}  // namespace

Outcome run_arena(const ArenaArguments& arguments) {
  const snake::Match match = match_of(arguments);
  const snake::MatchResult result = play_with_progress(match, arguments.threads);

  auto players = nlohmann::ordered_json::array();
  std::vector<Cells> rows{{"Player", "Wins", "Draws", "Score", "95% interval"}};
  for (std::size_t index = 0; index < match.players.size(); ++index) {
    const snake::PlayerResult& own = result.players[index];
    players.push_back({{"name", match.players[index].name},
                       {"wins", own.wins},
                       {"draws", own.draws},
                       {"score", own.score},
                       {"low", own.low},
                       {"high", own.high}});
    rows.push_back({match.players[index].name, with_commas(own.wins), with_commas(own.draws),
                    in_percent(own.score), interval_of(own)});
  }

  const snake::PlayerResult& first = result.players.front();
  const std::string conclusion = conclusion_of(match, result);
  const std::string summary =
      fmt::format("{}{} of {:.0f} turns on average: {}.\n", result.stopped ? "Stopped after " : "",
                  counted(result.games, "game", "games"), result.mean_turns, conclusion);
  return {.json = {{"games", result.games},
                   {"players", players},
                   {"mean_turns", result.mean_turns},
                   {"first_player",
                    fmt::format("{} ({})", in_percent(first.score), interval_of(first))},
                   {"conclusion", conclusion},
                   {"stopped", result.stopped}},
          .text = in_columns(rows) + summary,
          .exit_code = result.stopped ? ExitCode::stopped : ExitCode::done};
}

}  // namespace perflab::cli
