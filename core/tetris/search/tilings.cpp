#include "tetris/search/tilings.hpp"

#include "tetris/flat_map.hpp"

namespace perflab::tetris {
namespace {

// Parts are split until they are this small, or this many.
constexpr double paths_in_small_part = 20'000;
constexpr std::size_t enough_parts = 10'000;

// What a node takes of time and memory, counted in steps.
constexpr std::size_t steps_in_a_node = 8;

}  // namespace

class Tilings::Builder {
 public:
  Builder(Tilings& tilings, Wide wanted, Runner& runner, std::size_t most_steps)
      : tilings_(tilings), wanted_(by_columns(wanted)), pulse_(runner), most_steps_(most_steps) {
    for (std::uint32_t tile = 0; tile < tilings.tiles_.size(); ++tile) {
      const Wide cells = tilings.tiles_[tile].cells;
      by_first_cell_.at(lowest_bit(cells)).emplace_back(cells, tile);
    }
    ids_.add(0, finished);
  }

  bool is_too_large() const {
    return tilings_.steps_.size() + (steps_in_a_node * ids_.size()) > most_steps_;
  }

  NodeId node_of(Wide cells) {
    if (const NodeId* known = ids_.find(cells)) {
      return *known;
    }
    if (is_too_large()) {
      return dead_end;
    }
    pulse_.beat();

    const std::size_t first_own = pending_.size();
    const int first_cell = lowest_bit(cells);
    for (const auto& [taken, tile] : by_first_cell_[first_cell]) {
      if ((taken & ~cells) == 0) {
        add_step(tile, cells ^ taken);
      }
    }
    if (((wanted_ >> first_cell) & 1) == 0) {
      add_step(no_tile, cells & (cells - 1));
    }

    const NodeId id = add_node(std::span(pending_).subspan(first_own));
    pending_.resize(first_own);
    ids_.add(cells, id);
    return id;
  }

 private:
  void add_step(std::uint32_t tile, Wide rest) {
    if (const NodeId next = node_of(rest); next != dead_end) {
      pending_.push_back({tile, next});
    }
  }

  NodeId add_node(std::span<const Step> steps) {
    if (steps.empty()) {
      return dead_end;
    }

    Node node{.first_step = static_cast<std::uint32_t>(tilings_.steps_.size()),
              .step_count = static_cast<std::uint32_t>(steps.size())};
    for (const Step step : steps) {
      tilings_.steps_.push_back(step);
      node.paths += tilings_.nodes_[step.next].paths;
    }
    tilings_.nodes_.push_back(node);
    return tilings_.nodes_.size() - 1;
  }

  Tilings& tilings_;
  Wide wanted_;
  Pulse pulse_;
  std::size_t most_steps_;

  std::array<std::vector<std::pair<Wide, std::uint32_t>>, bit_at(0, most_lines)> by_first_cell_;
  FlatMap<Wide, NodeId> ids_;

  // The steps of the nodes that are being made, the innermost last.
  std::vector<Step> pending_;
};

std::optional<Tilings> Tilings::of(const Goal& goal, Stock stock, Runner& runner,
                                   std::size_t most_steps) {
  Wide cells = goal.wanted;
  for (const Wide allowed : goal.allowed) {
    cells |= allowed;
  }

  Tilings tilings(tiles_for(goal), std::move(stock));
  Builder builder(tilings, goal.wanted, runner, most_steps);
  tilings.root_ = builder.node_of(by_columns(cells));
  if (builder.is_too_large()) {
    return std::nullopt;
  }

  tilings.split_into_parts();
  return tilings;
}

std::optional<Tilings> Tilings::of(const Puzzle& puzzle, Runner& runner, std::size_t most_steps) {
  const bool takes_any_number = puzzle.problem.aim == Aim::setup && !puzzle.problem.pieces;
  std::optional<Stock> stock = Stock::of(puzzle.orders, takes_any_number ? 1 : puzzle.pieces);
  return stock ? of(Goal::of(puzzle), std::move(*stock), runner, most_steps) : std::nullopt;
}

template <class GoOn>
void Tilings::for_each_step(const Cursor& cursor, Placements& placements, const GoOn& go_on) const {
  const Node& node = nodes_[cursor.node];
  const Stock::Node& stock = stock_[cursor.stock];

  for (const Step step : std::span(steps_).subspan(node.first_step, node.step_count)) {
    if (step.tile == no_tile) {
      go_on(Cursor{step.next, cursor.stock, cursor.size, cursor.row_order});
      continue;
    }

    const Tile& tile = tiles_[step.tile];
    const Stock::NodeId left = stock.next[index_of(tile.placement.piece)];
    if (left != Stock::nowhere && (cursor.row_order & tile.reverse_order) == 0) {
      placements[cursor.size] = tile.placement;
      go_on(Cursor{step.next, left, cursor.size + 1, cursor.row_order | tile.row_order});
    }
  }
}

void Tilings::split_into_parts() {
  const auto is_large = [this](const Part& part) {
    return nodes_[part.cursor.node].paths > paths_in_small_part;
  };

  parts_ = {{{root_, Stock::root, 0, 0}, {}}};
  while (parts_.size() < enough_parts && std::ranges::any_of(parts_, is_large)) {
    for (Part& part : std::exchange(parts_, {})) {
      if (is_large(part)) {
        for_each_step(part.cursor, part.placements,
                      [&](const Cursor& next) { parts_.push_back({next, part.placements}); });
      } else {
        parts_.push_back(part);
      }
    }
  }
}

void Tilings::for_each(std::size_t part, Runner& runner, const Visit& visit) const {
  Pulse pulse(runner);
  Placements placements = parts_[part].placements;
  extend(parts_[part].cursor, placements, pulse, visit);
}

void Tilings::extend(const Cursor& cursor, Placements& placements, Pulse& pulse,
                     const Visit& visit) const {
  pulse.beat();
  if (cursor.node != finished) {
    for_each_step(cursor, placements,
                  [&](const Cursor& next) { extend(next, placements, pulse, visit); });
  } else if (const PieceSet saves = stock_[cursor.stock].saves; saves != 0) {
    visit(std::span(placements).first(cursor.size), saves);
  }
}

}  // namespace perflab::tetris
