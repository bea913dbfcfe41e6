#include <cstdlib>
#include <new>

#include "common/tests/catch.hpp"
#include "snake/arena/referee.hpp"
#include "snake/engine.hpp"

namespace {

std::size_t allocations = 0;

}  // namespace

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size + 1);
}

void* operator new(std::size_t size) { return operator new(size, std::nothrow); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

namespace perflab::snake {
namespace {

TEST_CASE("a search allocates nothing") {
  SearchMemory memory;
  Random random(1);
  const Engine engine = shipped_engine();
  const std::uint64_t nodes = testing::trials(500'000);

  for (const Setting& setting :
       {Setting{}, Setting{.snakes = 8}, Setting{.snakes = 16}, Setting{.width = 25}}) {
    const Position position = start_game(setting, random);

    // The check of the position does, before the search starts.
    const std::size_t at_start = allocations;
    position.check();
    const std::size_t by_check = allocations - at_start;
    REQUIRE(by_check > 0);

    for (const Searcher searcher : {Searcher::alpha_beta, Searcher::mcts}) {
      const std::size_t before = allocations;
      engine.search(position, 0, {searcher, {.nodes = nodes}}, memory);
      const std::size_t by_search = allocations - before;
      CHECK(by_search == by_check);
    }
  }
}

}  // namespace
}  // namespace perflab::snake
