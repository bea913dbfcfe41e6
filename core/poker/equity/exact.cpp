#include "poker/equity/methods.hpp"

#include <fmt/format.h>

#include <utility>

#include "poker/equity/dealer.hpp"
#include "poker/equity/flush_classes.hpp"
#include "poker/equity/plan.hpp"
#include "poker/equity/portions.hpp"

namespace perflab::poker {
namespace {

// Far enough below 2^64 to allow for a poor estimate.
constexpr double most_showdowns = 4e18;

// The plan's costs are those of a fast core that has its caches to itself.
constexpr double usual_slowdown = 2;

// The ways to complete the board, one for each class of those that give the same results.
class Boards {
 public:
  struct Batch {
    std::span<const CardSet> boards;
    int images;
  };

  Boards(const Engine& engine, const Table& table) {
    const auto add = [this](CardSet board, int images) { by_images_[images].push_back(board); };
    if (engine.flush_classes && table.seats.back().holes.size() == 1) {
      by_images_.resize(largest_flush_class + 1);
      for_each_flush_class(table, add);
      return;
    }

    // Swapping twin suits maps the deals on a board to those on its image, with the same weights
    // and the same winners.
    by_images_.resize(most_images + 1);
    const Twins twins = engine.suit_symmetry ? table.twins() : no_twins;
    const std::uint64_t all = choose(table.deck.size(), table.cards_to_come());
    SetClasses(table.deck, table.cards_to_come(), twins).for_each([&](CardSet board, int images) {
      if (by_images_[images].empty()) {
        by_images_[images].reserve(all / images);
      }
      add(board, images);
    });
  }

  std::size_t size() const {
    std::size_t size = 0;
    for (const std::vector<CardSet>& group : by_images_) {
      size += group.size();
    }
    return size;
  }

  std::vector<Batch> in_batches(std::size_t batch_size) const {
    std::vector<Batch> batches;
    for (int images = 1; std::cmp_less(images, by_images_.size()); ++images) {
      for (std::span<const CardSet> rest = by_images_[images]; !rest.empty();) {
        batches.push_back({rest.first(std::min(batch_size, rest.size())), images});
        rest = rest.subspan(batches.back().boards.size());
      }
    }
    return batches;
  }

 private:
  std::vector<std::vector<CardSet>> by_images_;
};

}  // namespace

std::optional<Equity> exact_equity(const Engine& engine, const Table& table,
                                   const RunControl& control) {
  TaskRunner runner(control);

  const double deals = estimate_deals(table.seats);
  const double showdowns = deals * static_cast<double>(table.boards_per_deal);
  if (showdowns > most_showdowns) {
    throw TooManyShowdowns(
        fmt::format("an exact answer needs about {:.0e} showdowns, which would take far too long; "
                    "sample instead",
                    showdowns));
  }

  const Boards boards(engine, table);
  const Plan plan = make_plan(engine.last_player, table, boards.size(), deals);
  const std::vector<Boards::Batch> batches = boards.in_batches(plan.boards_per_task);
  const std::uint64_t tasks = batches.size() * plan.slices;
  const Progress stage{.what = "the showdowns",
                       .forecast = forecast_of(plan.nanoseconds * usual_slowdown, tasks, runner)};

  Tally sum;
  const auto play_task = [&](std::uint64_t task, std::size_t /*worker*/) -> TaskRunner::Commit {
    const Boards::Batch& batch = batches[task / plan.slices];
    Tally tally = plan.play(engine, {table, batch.boards, task % plan.slices, plan.slices, runner});
    tally.repeat(batch.images);
    return [&sum, tally] { sum += tally; };
  };

  // A task that is stopped gives only a part of its tally.
  if (!runner.run(stage, 0, tasks, play_task) || runner.has_stopped()) {
    return std::nullopt;
  }

  Equity equity = sum.as_equity(table);
  equity.exact = true;
  return equity;
}

}  // namespace perflab::poker
