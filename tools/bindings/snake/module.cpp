// perflab._native.snake. Its stub describes it, and perflab.snake wraps it for users.
// InputError is a std::invalid_argument, which pybind11 raises as ValueError.
#include <fmt/format.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "bindings/common/interruptible.hpp"
#include "snake/arena/arena.hpp"
#include "snake/drawing.hpp"
#include "snake/main_line.hpp"
#include "snake/request.hpp"

namespace perflab::bindings {
namespace {

namespace py = pybind11;
using namespace py::literals;

// A ruleset's name, the width, the height and the number of snakes.
using SettingWords = std::tuple<std::string, int, int, int>;

snake::Setting setting_of(const SettingWords& words) {
  const auto& [ruleset, width, height, snakes] = words;
  return {snake::parse_ruleset(ruleset), width, height, snakes};
}

std::string start(const SettingWords& setting, std::uint64_t seed) {
  Random random(seed);
  return snake::write_request(snake::start_game(setting_of(setting), random), 0);
}

py::dict check(std::string_view text) {
  const snake::Request request = snake::parse_request(text);
  return py::dict("warning"_a = request.warning, "is_over"_a = request.position.is_over());
}

std::vector<std::string> draw(std::string_view text) {
  const snake::Position position = snake::parse_request(text).position;
  return snake::draw_board(position, position.snakes);
}

py::tuple step(std::string_view text, const std::vector<std::string>& names,
               std::optional<std::uint64_t> seed) {
  std::vector<snake::Move> moves(names.size());
  std::ranges::transform(names, moves.begin(), snake::parse_move);

  snake::Step played =
      snake::shipped_engine().step(snake::parse_request(text).simulated_position(), moves);
  if (seed) {
    snake::play_chance_of_turn(played.position, *seed);
  }

  py::dict causes;
  for (const snake::Elimination& out : played.eliminations) {
    causes[py::str(out.snake.id)] = name_of(out.cause);
  }
  return py::make_tuple(snake::next_request(text, played), causes);
}

std::vector<std::uint64_t> perft(std::string_view text, int depth, int threads) {
  const snake::Position position = snake::parse_request(text).simulated_position();
  std::vector<std::uint64_t> counts;
  Interruptible work({.threads = threads});
  work.run([&] { counts = snake::shipped_engine().perft(position, depth, work.control()); });
  return counts;
}

py::list line_of(const snake::Position& position, const snake::Line& line) {
  py::list turns;
  for (const snake::PlayedTurn& turn : snake::play_line(snake::shipped_engine(), position, line)) {
    py::dict moves;
    for (std::size_t seat = 0; seat < turn.moves.size(); ++seat) {
      moves[py::str(turn.snakes[seat].id)] = name_of(turn.moves[seat]);
    }
    turns.append(moves);
  }
  return turns;
}

py::dict search(std::string_view text, std::optional<int> chosen_seat, std::string_view searcher,
                std::optional<int> depth, std::optional<int> time_ms,
                std::optional<std::uint64_t> nodes) {
  const snake::Request request = snake::parse_request(text);
  const int seat = chosen_seat ? *chosen_seat : request.own_seat();

  snake::Effort effort{.searcher = snake::parse_searcher(searcher),
                       .limits = {.depth = depth, .nodes = nodes}};
  if (time_ms || !effort.limits.any()) {
    effort.limits.time = time_ms ? std::chrono::milliseconds(*time_ms) : request.time_to_think();
  }

  snake::Decision decision;
  snake::SearchMemory memory;
  Interruptible work;
  work.run([&] {
    decision =
        snake::shipped_engine().search(request.position, seat, effort, memory, work.control());
  });

  return py::dict("move"_a = name_of(decision.move), "depth"_a = decision.depth,
                  "nodes"_a = decision.nodes, "score"_a = decision.score,
                  "verdict"_a = name_of(decision.verdict()),
                  "searcher"_a = name_of(decision.searcher),
                  "line"_a = line_of(request.position, decision.line));
}

py::dict arena(const std::vector<std::string>& players, const SettingWords& setting, int games,
               int time_ms, int max_turns, std::uint64_t seed, int threads,
               const py::function& on_progress) {
  snake::Match match{{}, setting_of(setting), games, seed, max_turns};
  for (const std::string& text : players) {
    match.players.push_back(snake::Player::parse(text, time_ms));
  }

  snake::MatchResult result;
  Interruptible work(
      {.threads = threads, .on_progress = [&](const Progress& now) { on_progress(now.share); }});
  work.run([&] { result = snake::play_match(snake::shipped_engine(), match, work.control()); });

  py::list scores;
  for (const snake::PlayerResult& own : result.players) {
    scores.append(py::dict("name"_a = match.players[scores.size()].name, "wins"_a = own.wins,
                           "draws"_a = own.draws, "score"_a = own.score, "low"_a = own.low,
                           "high"_a = own.high));
  }
  return py::dict("games"_a = result.games, "mean_turns"_a = result.mean_turns,
                  "players"_a = scores);
}

}  // namespace
}  // namespace perflab::bindings

PYBIND11_MODULE(snake, module) {
  module.doc() = "The compiled core behind perflab.snake.";
  module.attr("MAX_REQUEST_BYTES") = perflab::snake::max_request_bytes;

  module.def("start", &perflab::bindings::start);
  module.def("check", &perflab::bindings::check);
  module.def("draw", &perflab::bindings::draw);
  module.def("step", &perflab::bindings::step);
  module.def("perft", &perflab::bindings::perft);
  module.def("search", &perflab::bindings::search);
  module.def("arena", &perflab::bindings::arena);
}
