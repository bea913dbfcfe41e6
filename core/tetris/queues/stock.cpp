#include "tetris/queues/stock.hpp"

#include "common/flat_map.hpp"

namespace perflab::tetris {
namespace {

// The copies of each piece, in five bits each.
using Counts = std::uint64_t;
constexpr int count_bits = 5;
constexpr int node_shift = count_bits * piece_count;

constexpr std::size_t most_entries = 1 << 21;

constexpr Counts one_of(int piece) { return Counts{1} << (count_bits * piece); }
constexpr bool has(Counts counts, int piece) {
  return (counts >> (count_bits * piece)) % (1U << count_bits) != 0;
}

// The saves of each choice of pieces that is a whole solution.
std::optional<FlatMap<Counts, PieceSet>> whole_choices(const QueueGraph& orders, int fewest) {
  FlatMap<Counts, PieceSet> choices;

  // A node of the graph, and the pieces on the way there.
  std::vector<std::uint64_t> layer{std::uint64_t{orders.root()} << node_shift};
  for (int taken = 0; !layer.empty(); ++taken) {
    FlatMap<std::uint64_t> seen;
    for (const std::uint64_t entry : std::exchange(layer, {})) {
      const QueueGraph::Node& node = orders[entry >> node_shift];
      const Counts counts = entry % one_of(piece_count);
      if (taken >= fewest) {
        *choices.add(counts).first |= node.saves;
      }

      for (int piece = 0; piece < piece_count; ++piece) {
        const std::uint64_t next = node.next.at(piece);
        const std::uint64_t following = (next << node_shift) + counts + one_of(piece);
        if (next != QueueGraph::nowhere && seen.add(following).second) {
          layer.push_back(following);
        }
      }
      if (layer.size() + choices.size() > most_entries) {
        return std::nullopt;
      }
    }
  }
  return choices;
}

}  // namespace

Stock Stock::unlimited() {
  Stock stock;
  stock.nodes_.resize(2);
  stock.nodes_[root].next.fill(root);
  stock.nodes_[root].saves = no_save;
  return stock;
}

// Works back from the whole choices, by putting one piece back at a time.
std::optional<Stock> Stock::of(const QueueGraph& orders, int fewest) {
  const std::optional<FlatMap<Counts, PieceSet>> choices = whole_choices(orders, fewest);
  if (!choices) {
    return std::nullopt;
  }

  Stock stock;
  stock.nodes_.resize(1);
  std::vector<Counts> counts_of(1);
  FlatMap<Counts, NodeId> ids;
  const auto node_of = [&](Counts counts) -> Node& {
    const auto [id, is_new] = ids.add(counts, counts_of.size());
    if (is_new) {
      counts_of.push_back(counts);
      stock.nodes_.emplace_back().next[no_piece] = *id;
    }
    return stock.nodes_[*id];
  };

  node_of(0);
  choices->for_each([&](Counts counts, PieceSet saves) { node_of(counts).saves = saves; });
  for (NodeId id = root; id < counts_of.size(); ++id) {
    for (int piece = 0; piece < piece_count; ++piece) {
      if (has(counts_of[id], piece)) {
        node_of(counts_of[id] - one_of(piece)).next.at(piece) = id;
      }
    }
    if (counts_of.size() > most_entries) {
      return std::nullopt;
    }
  }
  return stock;
}

}  // namespace perflab::tetris
