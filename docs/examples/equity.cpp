// Ranks a hand and works out an equity with the installed library. docs/installing.md builds it.
#include <iostream>

#include "poker/card_text.hpp"
#include "poker/engine.hpp"
#include "poker/hand.hpp"

int main() {
  using namespace perflab::poker;

  std::cout << describe(best_five(parse_cards("7s 7h 7d Kc Kh 2c 3d"))) << "\n";

  const Problem problem{.ranges = {parse_range("QQ+,AKs"), parse_range("random")},
                        .board = parse_cards("Th7d2s")};
  const Equity equity = shipped_engine().equity(problem);
  std::cout << equity.players[0].wins << " wins in " << equity.total << " showdowns\n";
}
