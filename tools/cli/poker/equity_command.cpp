#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/common/columns.hpp"
#include "cli/common/terminal.hpp"
#include "cli/common/terminal_run.hpp"
#include "cli/poker/commands.hpp"
#include "common/error.hpp"
#include "common/quantities.hpp"
#include "common/text.hpp"
#include "poker/card_text.hpp"
#include "poker/engine.hpp"

namespace perflab::cli {
namespace {

constexpr std::string_view sampling_flag = "--samples 10M";

// Puts the argument's name before what is wrong with it.
template <class Parse>
auto parse_argument(const std::string& name, const std::string& text, const Parse& parse) {
  try {
    return parse(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

bool is_one_card(const std::string& text) {
  try {
    return poker::parse_cards(text).size() == 1;
  } catch (const InputError&) {
    return false;
  }
}

// In `--board Th 7d 2s`, all but the first card arrive as players.
void refuse_stray_cards(const EquityArguments& arguments) {
  const auto stray = std::ranges::find_if(arguments.ranges, is_one_card);
  if (stray != arguments.ranges.end() && !(arguments.board.empty() && arguments.dead.empty())) {
    throw InputError(
        fmt::format("{} is one card, and no range; write a hand or a board as one "
                    "word, as in AhKh --board Th7d2s",
                    quote(*stray)));
  }
}

poker::Problem problem_of(const EquityArguments& arguments) {
  refuse_stray_cards(arguments);

  const auto parse_words = [](const std::string& name, const CardWords& words) {
    return parse_argument(name, fmt::format("{}", fmt::join(words, " ")), poker::parse_cards);
  };

  poker::Problem problem{.ranges = {},
                         .board = parse_words("--board", arguments.board),
                         .dead = parse_words("--dead", arguments.dead)};
  for (const std::string& text : arguments.ranges) {
    const std::string name = fmt::format("player {}", problem.ranges.size() + 1);
    problem.ranges.push_back(parse_argument(name, text, poker::parse_range));
  }
  return problem;
}

poker::Effort effort_of(const EquityArguments& arguments) {
  poker::Effort effort;
  if (arguments.samples) {
    effort.samples = parse_count(*arguments.samples, "--samples");
  }
  if (arguments.seed) {
    effort.seed = parse_count(*arguments.seed, "--seed");
  }
  return effort;
}

void warn_if_long(Seconds forecast, bool is_exact) {
  if (forecast < poker::long_job) {
    return;
  }

  const std::string time = rough_duration(forecast.count());
  show_warning(is_exact ? fmt::format("poker: an exact answer will take roughly {}. Sampling takes "
                                      "seconds: add {}, or press Ctrl-C for a quick estimate.",
                                      time, sampling_flag)
                        : fmt::format("poker: these samples will take roughly {}. Ctrl-C gives "
                                      "the answer so far.",
                                      time));
}

poker::Equity work_out(const poker::Problem& problem, const poker::Effort& effort,
                       const RunControl& control) {
  TerminalRun run(control);
  run.control.on_progress = [&, is_first = true](const Progress& now) mutable {
    if (std::exchange(is_first, false) && now.forecast) {
      warn_if_long(*now.forecast, !effort.samples);
    }
    run.line.show_share(now.share, now.what);
  };

  try {
    return poker::shipped_engine().equity(problem, effort, run.control);
  } catch (const poker::TooManyShowdowns& error) {
    throw InputError(fmt::format("{}, with {}", error.what(), sampling_flag));
  }
}

nlohmann::ordered_json as_json(const poker::Equity& equity, const EquityArguments& arguments,
                               std::uint64_t seed) {
  nlohmann::ordered_json players;
  for (const poker::PlayerEquity& player : equity.players) {
    players.push_back({{"range", arguments.ranges[players.size()]},
                       {"combos", player.combos},
                       {"wins", player.wins},
                       {"ties", player.ties},
                       {"win_chance", player.win_chance},
                       {"tie_chance", player.tie_chance},
                       {"equity", player.equity},
                       {"low", player.low},
                       {"high", player.high}});
  }

  return {{"total", equity.total},
          {"exact", equity.exact},
          {"stopped", equity.stopped},
          {"seed", equity.exact ? nlohmann::ordered_json() : nlohmann::ordered_json(seed)},
          {"players", players}};
}

// On one line, and short enough for a column. A range that was read holds no control characters.
std::string as_label(const std::string& range) {
  const std::string quoted = quote(poker::with_plain_spaces(range), 30);
  return quoted.substr(1, quoted.size() - 2);
}

std::string table_of(const poker::Equity& equity, const EquityArguments& arguments) {
  const auto percent = [](double share) { return fmt::format("{:.3f}%", 100 * share); };

  std::vector<Cells> rows{{"Range", "Combos", "Win", "Tie", "Equity"}};
  for (const poker::PlayerEquity& player : equity.players) {
    rows.push_back({as_label(arguments.ranges[rows.size() - 1]), with_commas(player.combos),
                    percent(player.win_chance), percent(player.tie_chance),
                    percent(player.equity)});
    if (!equity.exact) {
      rows.back().push_back(fmt::format("{} to {}", percent(player.low), percent(player.high)));
    }
  }

  if (!equity.exact) {
    rows.front().emplace_back("95% interval");
  }
  return in_columns(rows);
}

std::string summary_of(const poker::Equity& equity, const poker::Problem& problem,
                       std::uint64_t seed) {
  std::string text =
      equity.exact ? fmt::format("Exact, over {}", counted(equity.total, "showdown", "showdowns"))
                   : fmt::format("{} from {} with seed {}",
                                 equity.stopped ? "Stopped early, and estimated" : "Estimated",
                                 counted(equity.total, "sample", "samples"), seed);
  if (!problem.board.empty()) {
    text += fmt::format(", on the board {}", to_text(problem.board));
  }
  if (!problem.dead.empty()) {
    text += fmt::format(", without {}", to_text(problem.dead));
  }
  return text;
}

}  // namespace

Outcome run_equity(const EquityArguments& arguments) {
  const poker::Problem problem = problem_of(arguments);
  const poker::Effort effort = effort_of(arguments);
  const poker::Equity equity =
      work_out(problem, effort, control_from_flags(arguments.threads, arguments.time_limit));

  return {.json = as_json(equity, arguments, effort.seed),
          .text = fmt::format("{}\n{}\n", table_of(equity, arguments),
                              summary_of(equity, problem, effort.seed)),
          .exit_code = equity.stopped ? ExitCode::stopped : ExitCode::done};
}

}  // namespace perflab::cli
