#include "tetris/search/tilings.hpp"

#include "common/flat_map.hpp"

namespace perflab::tetris {
namespace {

// Parts are split until they are this small, or this many.
constexpr double paths_in_small_part = 20'000;
constexpr std::size_t enough_parts = 10'000;

constexpr double most_marking_work = 1 << 26;

// What a node takes of time and memory, counted in steps.
constexpr std::size_t steps_in_a_node = 8;

}  // namespace

class Tilings::Builder {
 public:
  Builder(Tilings& tilings, Wide wanted, TaskRunner& runner, std::size_t most_steps)
      : tilings_(tilings), wanted_(by_columns(wanted)), poller_(runner), most_steps_(most_steps) {
    for (std::uint32_t tile = no_tile + 1; tile < tilings.tiles_.size(); ++tile) {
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
    poller_.step();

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
      const int piece =
          tile == no_tile ? Stock::no_piece : index_of(tilings_.tiles_[tile].placement.piece);
      pending_.push_back({tile, next, static_cast<std::uint8_t>(piece)});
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
  StopPoller poller_;
  std::size_t most_steps_;

  std::array<std::vector<std::pair<Wide, std::uint32_t>>, bit_at(0, most_lines)> by_first_cell_;
  FlatMap<Wide, NodeId> ids_;

  // The steps of the nodes that are being made, the innermost last.
  std::vector<Step> pending_;
};

std::optional<Tilings> Tilings::of(const Goal& goal, Stock stock, TaskRunner& runner,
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

  tilings.mark_dead_ends();
  tilings.parts_ = {{{tilings.root_, Stock::root, 0, 0, 0}, {}}};
  return tilings;
}

std::optional<Tilings> Tilings::of(const Puzzle& puzzle, TaskRunner& runner,
                                   std::size_t most_steps) {
  const bool takes_any_number = puzzle.problem.aim == Aim::setup && !puzzle.problem.pieces;
  std::optional<Stock> stock = Stock::of(puzzle.orders, takes_any_number ? 1 : puzzle.pieces);
  return stock ? of(Goal::of(puzzle), std::move(*stock), runner, most_steps) : std::nullopt;
}

// A node's steps lead to earlier nodes.
void Tilings::mark_dead_ends() {
  const std::size_t stocks = stock_.size();
  if (static_cast<double>(steps_.size() * stocks) >
      std::min(most_marking_work, 4 * upper_bound())) {
    return;
  }

  can_finish_.resize(nodes_.size() * stocks);
  for (Stock::NodeId stock = Stock::root; stock < stocks; ++stock) {
    can_finish_[(finished * stocks) + stock] = stock_[stock].saves != 0 ? 1 : 0;
  }

  for (NodeId id = finished + 1; id < nodes_.size(); ++id) {
    for (const Step step :
         std::span(steps_).subspan(nodes_[id].first_step, nodes_[id].step_count)) {
      for (Stock::NodeId stock = Stock::root; stock < stocks; ++stock) {
        const Stock::NodeId left = stock_[stock].next[step.piece];
        can_finish_[(id * stocks) + stock] |= can_finish_[(step.next * stocks) + left];
      }
    }
  }
}

// A step is left out only if no order could play a tiling with it: the pieces that are left cannot
// finish, the tile has only late cells under it, or it needs two rows cleared in the order that an
// earlier tile forbids.
inline bool Tilings::allows(const Cursor& cursor, const Step& step) const {
  const Stock::NodeId left = stock_[cursor.stock].next[step.piece];
  const unsigned may_finish =
      can_finish_.empty() ? std::min(left, 1U) : can_finish_[(step.next * stock_.size()) + left];

  const Tile& tile = tiles_[step.tile];
  const unsigned hangs = (tile.supports & ~cursor.late_cells) == 0 ? 1 : 0;
  return ((may_finish ^ 1) | hangs | (cursor.row_order & tile.reverse_order)) == 0;
}

template <class GoOn>
void Tilings::for_each_step(const Cursor& cursor, Chosen& chosen, const GoOn& go_on) const {
  const Node& node = nodes_[cursor.node];
  std::span steps = std::span(steps_).subspan(node.first_step, node.step_count);

  // Which steps are allowed cannot be predicted, so a word of them is sifted without a branch.
  for (std::size_t count = 0; !steps.empty(); steps = steps.subspan(count)) {
    count = std::min<std::size_t>(steps.size(), 64);
    std::uint64_t allowed = 0;
    for (std::size_t index = 0; index < count; ++index) {
      allowed |= std::uint64_t{allows(cursor, steps[index])} << index;
    }

    for (; allowed != 0; allowed &= allowed - 1) {
      const Step& step = steps[std::countr_zero(allowed)];
      const Tile& tile = tiles_[step.tile];
      chosen.placements[cursor.size] = tile.placement;
      chosen.supports[cursor.size] = tile.supports;
      go_on(Cursor{step.next, stock_[cursor.stock].next[step.piece],
                   cursor.size + (step.piece == Stock::no_piece ? 0 : 1),
                   cursor.row_order | tile.row_order, cursor.late_cells | tile.late_cells});
    }
  }
}

void Tilings::split_into_parts() {
  const auto is_large = [this](const Part& part) {
    return nodes_[part.cursor.node].paths > paths_in_small_part;
  };

  while (parts_.size() < enough_parts && std::ranges::any_of(parts_, is_large)) {
    for (Part& part : std::exchange(parts_, {})) {
      if (is_large(part)) {
        for_each_step(part.cursor, part.chosen,
                      [&](const Cursor& next) { parts_.push_back({next, part.chosen}); });
      } else {
        parts_.push_back(part);
      }
    }
  }
}

void Tilings::for_each(std::size_t part, TaskRunner& runner, const Visit& visit) const {
  StopPoller poller(runner);
  Chosen chosen = parts_[part].chosen;
  extend(parts_[part].cursor, chosen, poller, visit);
}

void Tilings::extend(const Cursor& cursor, Chosen& chosen, StopPoller& poller,
                     const Visit& visit) const {
  poller.step();
  if (cursor.node != finished) {
    for_each_step(cursor, chosen, [&](const Cursor& next) { extend(next, chosen, poller, visit); });
    return;
  }

  // A tile may have been chosen before those under it.
  const auto hangs = [&](Narrow supports) { return (supports & ~cursor.late_cells) == 0; };
  const PieceSet saves = stock_[cursor.stock].saves;
  if (saves != 0 &&
      std::ranges::count_if(std::span(chosen.supports).first(cursor.size), hangs) == 0) {
    visit(std::span(chosen.placements).first(cursor.size), saves);
  }
}

}  // namespace perflab::tetris
