#include "tetris/queues/any_order.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/queues/queue_graph.hpp"

namespace perflab::tetris {
namespace {

constexpr std::size_t most_alternatives = 1'000'000;

void check_alternatives(std::size_t count) {
  if (count > most_alternatives) {
    throw InputError(fmt::format(
        "as combinations, the pattern has over {} orders; write it in bags, as in *p7,*p2",
        with_commas(most_alternatives)));
  }
}

// The letters of each queue, ascending.
std::set<std::string> combinations_of(const QueueGraph& queues) {
  std::set<std::pair<std::string, QueueGraph::NodeId>> starts{{"", queues.root()}};
  for (int place = 0; place < queues.length(); ++place) {
    for (const auto& [letters, node] : std::exchange(starts, {})) {
      for (const Piece piece : all_pieces) {
        if (contains(queues[node].pieces, piece)) {
          std::string longer = letters;
          longer.insert(std::ranges::upper_bound(longer, letter_of(piece)), letter_of(piece));
          starts.emplace(longer, queues[node].next[index_of(piece)]);
        }
      }
      check_alternatives(starts.size());
    }
  }

  std::set<std::string> combinations;
  for (const auto& [letters, node] : starts) {
    combinations.insert(letters);
  }
  return combinations;
}

}  // namespace

Pattern in_any_order(const Pattern& pattern) {
  std::string text;
  std::size_t alternatives = 0;
  for (std::string letters : combinations_of(QueueGraph(pattern, pattern.length()))) {
    const bool is_bag = std::ranges::adjacent_find(letters) == letters.end();
    for (bool is_new = true; is_new;
         is_new = !is_bag && std::ranges::next_permutation(letters).found) {
      text += is_bag ? fmt::format("[{}]!\n", letters) : letters + "\n";
      check_alternatives(++alternatives);
    }
  }
  return Pattern::parse(text);
}

}  // namespace perflab::tetris
