// A benchmark in which each macro plants one cause of lost time. None changes the answer.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#ifndef PASSES
#define PASSES 1
#endif

#ifndef ANSWER
#define ANSWER 0
#endif

#ifdef NO_INLINING
#define INLINING [[gnu::noinline]]
#else
#define INLINING [[gnu::always_inline]] inline
#endif

namespace {

using Word = std::uint32_t;
using Words = std::vector<Word>;

INLINING Word scramble(Word word) { return word ^ (word >> 3); }

[[gnu::noinline]] Word hash_all(const Words& words) {
  Word hash = 0;
  for (const Word word : words) {
    hash += scramble(word);
  }
  return hash;
}

[[gnu::noinline]] Word sum_all(const Words& words) {
  Word sum = 0;
  for (const Word word : words) {
#ifdef EARLY_EXIT
    if (word == sum + 0x7FFFFFFF) {
      break;
    }
#endif
    sum += word;
  }
  return sum;
}

[[gnu::noinline]] Word count_names(Word count) {
#ifdef LONG_NAMES
  constexpr std::size_t length = 40;
#else
  constexpr std::size_t length = 4;
#endif
  for (Word number = 0; number < count; ++number) {
    std::string name(length, 'x');
    benchmark::DoNotOptimize(name);
  }
  return count;
}

[[gnu::noinline]] Word spin(Word steps) {
  Word value = 1;
  for (Word step = 0; step < steps; ++step) {
    value = (value * value) + step;
  }
  return value;
}

// One cycle through all places, in order or at random.
Words make_links() {
#ifdef SCATTERED
  Words links(1 << 23);
  std::iota(links.begin(), links.end(), 0);
  std::minstd_rand random(links.size());
  for (std::size_t place = links.size() - 1; place > 0; --place) {
    std::swap(links[place], links[random() % place]);
  }
#else
  Words links(1 << 10);
  std::iota(links.begin(), links.end(), 1);
  links.back() = 0;
#endif
  return links;
}

[[gnu::noinline]] Word follow(const Words& links, Word place, Word steps) {
  Word mixed = place;
  for (Word step = 0; step < steps; ++step) {
    place = links[place];
    mixed = (mixed * mixed * mixed) + place;
  }
  benchmark::DoNotOptimize(mixed);
  return place;
}

void planted(benchmark::State& state) {
  static const Words links = make_links();
  Words words(4096, 1);
  Word size = 200;
  Word place = 0;

  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(words);
    benchmark::DoNotOptimize(size);
    Word sum = hash_all(words) + sum_all(words) + count_names(size) + spin(size * PASSES);
    benchmark::DoNotOptimize(sum);
    place = follow(links, place, size);
  }

  state.counters["passes"] = PASSES;
  state.SetLabel("answer=" + std::to_string(ANSWER));
}

}  // namespace

BENCHMARK(planted);
BENCHMARK_MAIN();
