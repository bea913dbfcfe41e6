#include <algorithm>
#include <array>

#include "common/text.hpp"
#include "snake/json_field.hpp"
#include "snake/request.hpp"

namespace perflab::snake {
namespace {

// The parser takes any depth, but copying and printing a document recurse.
int nesting_of(std::string_view text) {
  int depth = 0;
  int deepest = 0;
  bool is_in_string = false;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    if (letter == '\\') {
      ++index;
    } else if (letter == '"') {
      is_in_string = !is_in_string;
    } else if (!is_in_string && (letter == '[' || letter == '{')) {
      deepest = std::max(deepest, ++depth);
    } else if (!is_in_string && (letter == ']' || letter == '}')) {
      --depth;
    }
  }
  return deepest;
}

Point read_point(const JsonField& point) { return {point["x"].integer(), point["y"].integer()}; }

std::vector<Point> read_points(const JsonField& list) {
  const std::vector<JsonField> items = list.items();
  std::vector<Point> points(items.size());
  std::ranges::transform(items, points.begin(), read_point);
  return points;
}

Snake read_snake(const JsonField& field) {
  Snake snake{.id = field["id"].text(),
              .health = field["health"].integer(),
              .body = read_points(field["body"].required()),
              .name = field["name"].text_or("")};

  if (field["length"].integer_or(snake.length()) != snake.length()) {
    field["length"].refuse(fmt::format("{}, the length of its body", snake.length()));
  }
  if (field["head"].exists() && snake.length() > 0 && read_point(field["head"]) != snake.head()) {
    field["head"].refuse("the first square of its body");
  }
  return snake;
}

// The official maps that change nothing between turns but the food, or that shrink as a royale.
constexpr auto simulated_maps = std::to_array<std::string_view>(
    {"", "STANDARD", "EMPTY", "ROYALE", "ARCADE_MAZE", "HZ_INNER_WALL", "HZ_RINGS", "HZ_COLUMNS",
     "HZ_CASTLE_WALL", "HZ_CASTLE_WALL_LG", "HZ_CASTLE_WALL_XL", "HZ_RIVERS_BRIDGES",
     "HZ_RIVERS_BRIDGES_LG", "HZ_RIVERS_BRIDGES_XL", "HZ_ISLANDS_BRIDGES",
     "HZ_ISLANDS_BRIDGES_LG"});

void read_rules(const JsonField& game, Request& request) {
  const std::string name = game["ruleset"]["name"].text_or("standard");
  const std::optional<Rules> known = rules_named(name);
  const std::string map = game["map"].text_or("");
  if (!known) {
    request.warning =
        fmt::format("the ruleset {} is unknown, and is played as standard", quote(name));
  } else if (std::ranges::count(simulated_maps, squeeze(map)) == 0) {
    request.warning = fmt::format(
        "what the map {} changes between turns is not simulated, and it is played as it stands",
        quote(map));
  }

  Rules& rules = request.position.rules;
  const JsonField settings = game["ruleset"]["settings"];
  rules = known.value_or(Rules{});
  rules.shrinks = rules.shrinks || squeeze(map) == "ROYALE";
  rules.hazard_damage = settings["hazardDamagePerTurn"].integer_or(rules.hazard_damage);
  rules.food_chance_percent = settings["foodSpawnChance"].integer_or(rules.food_chance_percent);
  rules.minimum_food = settings["minimumFood"].integer_or(rules.minimum_food);
  rules.turns_between_shrinks =
      settings["royale"]["shrinkEveryNTurns"].integer_or(rules.turns_between_shrinks);
}

void read_board(const JsonField& board, Position& position) {
  position.width = board["width"].integer();
  position.height = board["height"].integer();
  position.food = read_points(board["food"]);
  position.hazards = read_points(board["hazards"]);
  for (const JsonField& snake : board["snakes"].required().items()) {
    position.snakes.push_back(read_snake(snake));
  }
}

}  // namespace

nlohmann::json parse_document(std::string_view text) {
  if (text.size() > max_request_bytes) {
    throw InputError(fmt::format("the request is longer than {} bytes", max_request_bytes));
  }
  if (nesting_of(text) > max_request_nesting) {
    throw InputError(fmt::format("the request nests more than {} deep", max_request_nesting));
  }
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    throw InputError("the request is empty; it must be a Battlesnake /move body");
  }

  // The parser would take it for the end of the text.
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("the request is not one JSON object: it holds a zero byte");
  }

  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::parse_error& error) {
    const std::string_view read = text.substr(0, std::max<std::size_t>(error.byte, 1) - 1);
    const std::string_view rest = text.substr(read.size());
    throw InputError(fmt::format("the request is not one JSON object: line {} {}",
                                 1 + std::ranges::count(read, '\n'),
                                 rest.empty() ? "ends too soon" : "fails at " + quote(rest, 20)));
  } catch (const nlohmann::json::out_of_range&) {
    throw InputError("the request holds a number that is too large");
  }
}

Request parse_request(std::string_view text) {
  const nlohmann::json document = parse_document(text);
  const JsonField root(document);

  Request request;
  read_board(root["board"].required(), request.position);
  read_rules(root["game"], request);
  request.position.turn = root["turn"].integer_or(0);
  request.position.check();

  request.game_id = root["game"]["id"].text_or("");
  request.timeout_ms = root["game"]["timeout"].integer_or(default_timeout_ms);
  if (request.timeout_ms < 1) {
    root["game"]["timeout"].refuse("at least 1");
  }
  if (root["you"].exists()) {
    request.you = root["you"]["id"].text();
  }
  return request;
}

const Position& Request::simulated_position() const {
  if (warning) {
    throw InputError(fmt::format("{}, so no result would be exact; set it to standard",
                                 warning->substr(0, warning->rfind(", and "))));
  }
  return position;
}

std::chrono::milliseconds Request::time_to_think(int margin_ms) const {
  constexpr int longest_ms = 10'000;
  const int left_ms = std::max(timeout_ms - margin_ms, timeout_ms / 3);
  return std::chrono::milliseconds(std::min(left_ms, longest_ms));
}

int Request::own_seat() const {
  if (!you) {
    throw InputError("the request has no \"you\", so it names no snake to move");
  }
  const std::optional<int> seat = position.seat_of(*you);
  if (!seat) {
    throw InputError(fmt::format("\"you\" is {}, which is not on the board", quote(*you)));
  }
  return *seat;
}

}  // namespace perflab::snake
