#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "common/error.hpp"
#include "common/text.hpp"
#include "poker/equity/dealer.hpp"
#include "poker/equity/methods.hpp"

namespace perflab::poker {
namespace {

// Looks for one deal in which no two hands clash. The used cards also tell how many seats have
// their hands, so a set of them that comes up again has failed before.
class DealSearch {
 public:
  bool finds_deal(std::span<const Seat> seats, CardSet used) {
    if (seats.empty()) {
      return true;
    }
    if (has_given_up() || !dead_ends_.insert(used.mask()).second) {
      return false;
    }

    return std::ranges::any_of(seats.front().holes, [&](CardSet hole) {
      return !hole.overlaps(used) && finds_deal(seats.subspan(1), used | hole);
    });
  }

  bool has_given_up() const { return dead_ends_.size() >= most_dead_ends; }

 private:
  static constexpr std::size_t most_dead_ends = 100'000;

  std::unordered_set<std::uint64_t> dead_ends_;
};

// Names the narrowest ranges that cannot be dealt together, if there are such.
void require_a_deal(const Table& table, const Problem& problem) {
  std::string names;
  for (std::size_t count = 1; count <= table.seats.size(); ++count) {
    const auto seats = std::span(table.seats).first(count);
    const std::string& text = problem.ranges[seats.back().player].text;
    names += fmt::format("{}{}", count == 1 ? "" : ", ", quote(text, 20));

    // Where one choice early on spoils all that follows, chance finds what the search misses.
    DealSearch search;
    if (!search.finds_deal(seats, CardSet()) && estimate_deals(seats) == 0) {
      throw InputError(fmt::format("{} {} at once without sharing a card; widen or drop one",
                                   search.has_given_up() ? "found no way to deal" : "cannot deal",
                                   names));
    }
  }
}

}  // namespace

Equity Engine::equity(const Problem& problem, const Effort& effort,
                      const RunControl& control) const {
  const Table table(problem);
  require_a_deal(table, problem);

  if (effort.samples) {
    if (*effort.samples < 1 || *effort.samples > most_samples) {
      throw InputError(fmt::format("samples must be from 1 to 10^15, not {}", *effort.samples));
    }
    return sample_equity(*this, table, effort, control);
  }

  if (const std::optional<Equity> exact = exact_equity(*this, table, control)) {
    return *exact;
  }

  Equity stand_in = sample_equity(*this, table, effort, {.threads = control.threads});
  stand_in.stopped = true;
  return stand_in;
}

}  // namespace perflab::poker
