// c++ -std=c++20 perfect_clear.cpp $(pkg-config --cflags --libs perflab-tetris)
#include <iostream>

#include "tetris/engine.hpp"

int main() {
  using namespace perflab::tetris;

  const Problem problem{.field = Picture::parse("XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX"),
                        .play = {.pattern = Pattern::parse("*p4")}};

  const Engine engine = shipped_engine();
  const Percent percent = engine.percent(problem);
  std::cout << percent.successes.size() << " of " << percent.total << " queues, by "
            << engine.path(problem).solutions.size() << " solutions\n";
}
