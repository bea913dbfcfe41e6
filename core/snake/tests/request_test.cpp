#include "snake/request.hpp"

#include "common/tests/catch.hpp"
#include "snake/drawing.hpp"
#include "snake/tests/reference.hpp"

namespace perflab::snake {
namespace {

const std::string small_request = R"({"game": {"ruleset": {"name": "standard"}, "timeout": 200},
  "extra": "kept", "you": {"id": "a"},
  "board": {"width": 4, "height": 3, "food": [{"x": 3, "y": 2}], "hazards": [{"x": 0, "y": 2}],
    "snakes": [{"id": "a", "health": 9, "shout": "hi", "length": 3,
                "body": [{"x": 1, "y": 0}, {"x": 0, "y": 0}, {"x": 0, "y": 1}]},
               {"id": "b", "health": 7, "body": [{"x": 2, "y": 2}, {"x": 2, "y": 2}]}]}})";

std::string with(const std::string& old_text, const std::string& new_text) {
  std::string text = small_request;
  return text.replace(text.find(old_text), old_text.size(), new_text);
}

TEST_CASE("a written request reads back the same", "[basics]") {
  Random random(10);
  for (int round = 0; round < 200; ++round) {
    Position position = reference::random_position(random, max_snakes);

    // No ruleset has a name for solo with other changes.
    position.rules.solo =
        position.rules.solo && !position.rules.wraps && !position.rules.constricts;
    const Request request = parse_request(write_request(position, position.seats() - 1));
    REQUIRE(request.position == position);
    REQUIRE(request.own_seat() == position.seats() - 1);
  }
}

TEST_CASE("the next request keeps what the rules do not change", "[basics]") {
  const Step step = shipped_engine().step(parse_request(small_request).position,
                                          std::array{Move::right, Move::up});
  const std::string text = next_request(small_request, step);
  CHECK(parse_request(text).position == step.position);
  CHECK(parse_request(text).timeout_ms == 200);
  CHECK_THAT(text, testing::mentions(R"("extra":"kept")"));
  CHECK_THAT(text, testing::mentions(R"("shout":"hi")"));
}

TEST_CASE("a bad request is refused with its cause", "[basics]") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {" \r\n", "is empty"},
      {"[]", "must be an object"},
      {"{\n\"board\": {", "line 2 ends too soon"},
      {"{}\n{}", "line 2 fails"},
      {"{}", R"(no "board")"},
      {std::string(40, '['), "nests more than 32"},
      {std::string(max_request_bytes + 1, ' '), "longer than"},
      {with("\"width\": 4", "\"width\": 26"), "width is 26"},
      {with("\"width\": 4", "\"width\": 4.5"), R"("board.width" must be a whole number)"},
      {with("\"width\": 4", "\"width\": 4294967300"), "within ±2,147"},
      {with("\"snakes\"", "\"snake\""), R"(no "board.snakes")"},
      {small_request + '\0', "zero byte"},
      {with("\"width\": 4", "\"width\": 1e999"), "too large"},
      {with("\"width\": 4", "\"width\": 3"), "food is at (3, 2), off the 3x3 board"},
      {with("\"health\": 7", "\"health\": 0"), "must be from 1 to 100"},
      {with("\"health\": 7", "\"health\": \"7\""), "board.snakes[1].health"},
      {with("\"id\": \"b\"", "\"id\": \"a\""), "two snakes have the id"},
      {with("\"length\": 3", "\"length\": 4"), "the length of its body"},
      {with("\"length\": 3", R"("head": {"x": 0, "y": 0})"), "first square"},
      {with(R"("x": 0, "y": 1)", R"("x": 1, "y": 1)"), "jumps from (0, 0) to (1, 1)"},
      {with(R"("x": 0, "y": 1)", R"("x": 1, "y": 0)"), "lies on another segment"},
      {with(R"([{"x": 2, "y": 2}, {"x": 2, "y": 2}])", "[]"), "length of"},
      {with(R"({"x": 3, "y": 2})", R"({"x": 3, "y": 2}, {"x": 3, "y": 2})"), "listed twice"},
      {with("\"timeout\": 200", "\"timeout\": 0"), "at least 1"},
      {with(R"({"id": "a"})", R"({"id": "c"})"), "not on the board"},
      {with(R"({"id": "a"})", "null"), R"(no "you")"},
  };
  for (const auto& each : cases) {
    CHECK_THAT(testing::refusal([&] { parse_request(each.first).own_seat(); }),
               testing::mentions(each.second));
  }
}

TEST_CASE("odd requests that games do send are taken", "[basics]") {
  CHECK(!parse_request(with(R"("x": 0, "y": 2)", R"("x": 0, "y": 70)")).warning);
  CHECK(parse_request(with(R"([{"x": 0, "y": 2}])", "null")).position.hazards.empty());
  CHECK(parse_request(with("standard", "Wrapped")).position.rules.wraps);
  CHECK(parse_request(with("kept", std::string(99, '[') + "\\\"")).you == "a");

  const Request unknown = parse_request(with("standard", "squad"));
  CHECK(unknown.position.rules == Rules{});
  CHECK_THAT(unknown.warning.value_or(""), testing::mentions("played as standard"));
}

TEST_CASE("a map that changes in ways of its own gives no exact result", "[basics]") {
  const auto on_map = [](const std::string& map) {
    return parse_request(with(R"("ruleset")", R"("map": ")" + map + R"(", "ruleset")"));
  };

  for (const char* map : {"standard", "royale", "arcade_maze", "hz_rivers_bridges"}) {
    CHECK(!on_map(map).warning);
    CHECK(on_map(map).simulated_position().seats() == 2);
  }
  for (const char* map : {"snail_mode", "hz_spiral", "solo_maze", "made_up"}) {
    CHECK_THAT(on_map(map).warning.value_or(""), testing::mentions(map));
    CHECK_THAT(testing::refusal([&] { on_map(map).simulated_position(); }), testing::mentions(map));
  }
}

TEST_CASE("a board is drawn with up at the top", "[basics]") {
  const Position position = parse_request(small_request).position;
  CHECK(draw_board(position, position.snakes) ==
        std::vector<std::string>{": . B * ", "v . . . ", "> A . . "});
}

}  // namespace
}  // namespace perflab::snake
