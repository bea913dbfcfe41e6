#include "cli/snake/bot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/common/terminal_run.hpp"
#include "common/text.hpp"

namespace perflab::cli {
namespace {

// So that clients cannot fill the memory with names of rulesets.
constexpr std::size_t most_warnings_kept = 100;

}  // namespace

Bot::Bot(const snake::Effort& effort, int margin_ms, bool is_verbose)
    : effort_(effort), margin_ms_(margin_ms), is_verbose_(is_verbose) {
  effort_.hurries_forced_move = true;
}

std::string Bot::describe() {
  const nlohmann::ordered_json description{
      {"apiversion", "1"}, {"color", "#1f77b4"}, {"head", "default"}, {"tail", "default"}};
  return description.dump();
}

std::string Bot::acknowledge(const HttpRequest& http) {
  read(http);
  return "{}";
}

std::string Bot::move(const HttpRequest& http) {
  const snake::Request request = read(http);
  const int seat = request.own_seat();
  const snake::Decision decision =
      search(request, http.arrival + request.time_to_think(margin_ms_));
  ++moves_;
  if (is_verbose_) {
    show_warning(fmt::format("game {}, turn {}, snake {}: {}, depth {}, score {}, {} ms",
                             quote(request.game_id), request.position.turn,
                             quote(request.position.snakes[seat].id), name_of(decision.move),
                             decision.depth, decision.score,
                             (Clock::now() - http.arrival) / std::chrono::milliseconds(1)));
  }

  return fmt::format(R"({{"move":"{}"}})", name_of(decision.move));
}

snake::Request Bot::read(const HttpRequest& http) {
  snake::Request request = snake::parse_request(http.body);
  if (request.warning) {
    const std::scoped_lock lock(mutex_);
    if (shown_warnings_.size() == most_warnings_kept) {
      shown_warnings_.clear();
    }
    if (shown_warnings_.insert(*request.warning).second) {
      show_warning("snake-bot: " + *request.warning);
    }
  }
  return request;
}

snake::Decision Bot::search(const snake::Request& request, Deadline deadline) {
  CoreShare::Turn turn(cores_, deadline);
  const RunControl control{.deadline = deadline, .should_stop = [&turn] {
                             return StopSignals::received() || turn.is_over();
                           }};
  return engine_.search(request.position, request.own_seat(), effort_, turn.memory(), control);
}

}  // namespace perflab::cli
