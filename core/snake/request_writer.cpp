#include <algorithm>

#include "snake/json_field.hpp"
#include "snake/request.hpp"

namespace perflab::snake {
namespace {

using Json = nlohmann::json;

Json to_json(Point point) { return {{"x", point.x}, {"y", point.y}}; }

Json to_json(const std::vector<Point>& points) {
  Json list = Json::array();
  for (const Point point : points) {
    list.push_back(to_json(point));
  }
  return list;
}

void update_snake(Json& json, const Snake& snake) {
  json["health"] = snake.health;
  json["body"] = to_json(snake.body);
  json["head"] = to_json(snake.head());
  json["length"] = snake.length();
}

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string ruleset_name(const Rules& rules) {
  if (rules.wraps) {
    return rules.constricts ? "wrapped_constrictor" : "wrapped";
  }
  if (rules.constricts || rules.solo) {
    return rules.constricts ? "constrictor" : "solo";
  }
  return rules.shrinks ? "royale" : "standard";
}

Json game_of(const Rules& rules) {
  const Json settings = {{"foodSpawnChance", rules.food_chance_percent},
                         {"minimumFood", rules.minimum_food},
                         {"hazardDamagePerTurn", rules.hazard_damage},
                         {"royale", {{"shrinkEveryNTurns", rules.turns_between_shrinks}}}};
  return {{"id", "perflab"},
          {"ruleset", {{"name", ruleset_name(rules)}, {"settings", settings}}},
          {"map", rules.shrinks ? "royale" : "standard"},
          {"timeout", default_timeout_ms}};
}

}  // namespace

std::string next_request(std::string_view text, const Step& step) {
  Json request = parse_document(text);
  const Position& next = step.position;

  Json survivors = Json::array();
  for (Json& snake : request["board"]["snakes"]) {
    if (const std::optional<int> seat = next.seat_of(snake["id"].get<std::string>())) {
      update_snake(snake, next.snakes[*seat]);
      survivors.push_back(snake);
    }
  }
  request["turn"] = next.turn;
  request["board"]["snakes"] = survivors;
  request["board"]["food"] = to_json(next.food);
  request["board"]["hazards"] = to_json(next.hazards);

  // As in the body of /end, `you` outlasts its snake.
  std::vector<Snake> moved = next.snakes;
  for (const Elimination& elimination : step.eliminations) {
    moved.push_back(elimination.snake);
  }
  const JsonField you = JsonField(request)["you"];
  for (const Snake& snake : moved) {
    if (you.exists() && you["id"].text() == snake.id) {
      update_snake(request["you"], snake);
    }
  }
  return dump(request);
}

std::string write_request(const Position& position, int seat) {
  Json snakes = Json::array();
  for (const Snake& snake : position.snakes) {
    snakes.push_back({{"id", snake.id}, {"name", snake.name}});
    update_snake(snakes.back(), snake);
  }

  const Json board = {{"width", position.width},
                      {"height", position.height},
                      {"food", to_json(position.food)},
                      {"hazards", to_json(position.hazards)},
                      {"snakes", snakes}};
  return dump({{"game", game_of(position.rules)},
               {"turn", position.turn},
               {"board", board},
               {"you", snakes.at(seat)}});
}

}  // namespace perflab::snake
