#include "snake/arena/player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <limits>
#include <vector>

#include "common/error.hpp"
#include "common/text.hpp"
#include "snake/arena/simple_players.hpp"

namespace perflab::snake {
namespace {

std::string normalized(std::string_view text) {
  std::string words = squeeze(text);
  for (char& letter : words) {
    const int lower = std::tolower(static_cast<unsigned char>(letter));
    letter = letter == '_' ? '-' : static_cast<char>(lower);
  }
  return words;
}

std::vector<std::string> split_at_commas(const std::string& text) {
  std::vector<std::string> parts(1);
  for (const char letter : text) {
    if (letter == ',') {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  return parts;
}

int parse_limit(std::string_view key, std::string_view text, int most) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < 1 || value > most) {
    throw InputError(
        fmt::format("{} takes a whole number from 1 to {}, not {}", key, most, quote(text)));
  }
  return value;
}

void set_limit(Limits& limits, std::string_view setting) {
  const std::string_view key = setting.substr(0, setting.find('='));
  const std::string_view value = setting.substr(std::min(key.size() + 1, setting.size()));

  if (key == "depth") {
    limits.depth = parse_limit(key, value, max_depth);
  } else if (key == "time-ms") {
    limits.time = std::chrono::milliseconds(parse_limit(key, value, max_time_ms));
  } else if (key == "nodes") {
    limits.nodes = parse_limit(key, value, std::numeric_limits<int>::max());
  } else {
    throw InputError(
        fmt::format("there is no limit {}; choose depth=, time-ms= or nodes=", quote(key)));
  }
}

}  // namespace

Player Player::parse(std::string_view text, int time_ms) {
  Player player{.name = normalized(text)};
  const std::vector<std::string> parts = split_at_commas(player.name);
  const std::string& kind = parts.front();

  if (kind == "flood-fill" || kind == "random") {
    if (parts.size() > 1) {
      throw InputError(fmt::format("{} does not search, so it takes no limits", kind));
    }
    player.kind = kind == "random" ? Kind::random : Kind::flood_fill;
    return player;
  }

  try {
    player.searcher = parse_searcher(kind);
  } catch (const InputError&) {
    throw InputError(fmt::format(
        "there is no player {}; choose auto, alpha-beta, mcts, flood-fill or random", quote(kind)));
  }

  for (const std::string& setting : std::span(parts).subspan(1)) {
    set_limit(player.limits, setting);
  }
  if (parts.size() == 1) {
    set_limit(player.limits, fmt::format("time-ms={}", time_ms));
  }
  return player;
}

Move Player::choose(const Engine& engine, const Position& position, int seat, Random& random,
                    SearchMemory& memory, const RunControl& control) const {
  if (kind != Kind::search) {
    return (kind == Kind::random ? random_move : flood_fill_move)(position, seat, random);
  }

  const Effort effort{
      .searcher = searcher, .limits = limits, .seed = random.next(), .hurries_forced_move = true};
  return engine.search(position, seat, effort, memory, control).move;
}

}  // namespace perflab::snake
