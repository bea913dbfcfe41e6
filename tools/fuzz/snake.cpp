#include "fuzz/fuzz.hpp"
#include "snake/arena/referee.hpp"
#include "snake/drawing.hpp"
#include "snake/main_line.hpp"
#include "snake/request.hpp"

namespace perflab::fuzz {

void request(std::string_view input) {
  using namespace snake;
  static SearchMemory memory;
  const Request parsed = parse_request(input);
  const Position& position = parsed.position;
  const int seat = parsed.own_seat();

  std::vector<Move> moves(position.seats());
  for (std::size_t index = 0; index < moves.size(); ++index) {
    moves[index] = all_moves.at((input.size() >> index) % all_moves.size());
  }

  Step step = without_refusal([&] {
    const Engine engine = shipped_engine();
    const Searcher searcher = input.size() % 8 == 0 ? Searcher::mcts : Searcher::alpha_beta;
    play_line(engine, position,
              engine.search(position, seat, {searcher, {.nodes = 50}}, memory).line);
    draw_board(position, position.snakes);
    return engine.step(position, moves);
  });

  // The next request may be past a limit.
  play_chance_of_turn(step.position, input.size());
  require(parse_request(next_request(input, step)).position == step.position, "a step reads back");
}

}  // namespace perflab::fuzz
