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
  std::unique_ptr<snake::SearchMemory> memory = borrow_memory();

  const RunControl control{.deadline = http.arrival + request.time_to_think(margin_ms_),
                           .should_stop = StopSignals::received};
  const snake::Decision decision =
      engine_.search(request.position, seat, effort_, *memory, control);
  ++moves_;
  if (is_verbose_) {
    show_warning(fmt::format("game {}, turn {}, snake {}: {}, depth {}, score {}, {} ms",
                             quote(request.game_id), request.position.turn,
                             quote(request.position.snakes[seat].id), name_of(decision.move),
                             decision.depth, decision.score,
                             (Clock::now() - http.arrival) / std::chrono::milliseconds(1)));
  }

  const std::scoped_lock lock(mutex_);
  spare_memories_.push_back(std::move(memory));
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

std::unique_ptr<snake::SearchMemory> Bot::borrow_memory() {
  const std::scoped_lock lock(mutex_);
  if (spare_memories_.empty()) {
    return std::make_unique<snake::SearchMemory>();
  }

  std::unique_ptr<snake::SearchMemory> memory = std::move(spare_memories_.back());
  spare_memories_.pop_back();
  return memory;
}

}  // namespace perflab::cli
