#include "tetris/formats/listing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/error.hpp"
#include "common/text.hpp"

namespace perflab::tetris {
namespace {

std::string solutions_text(std::uint64_t count) { return counted(count, "solution", "solutions"); }

double percentage(std::uint64_t queues, const Puzzle& puzzle) {
  return 100.0 * static_cast<double>(queues) / static_cast<double>(puzzle.queues.count());
}

std::string cover_verdict(const SolutionSet& set, const CoverFacts& cover) {
  if (set.is_minimum_cover()) {
    return "No fewer can: this is a minimum cover.";
  }
  if (set.stopped) {
    return fmt::format("The search was stopped, and a minimum cover has at least {}.",
                       with_commas(cover.lower_bound));
  }
  return "This cover is approximate, and fewer may do.";
}

}  // namespace

Shown::Shown(const Puzzle& puzzle, const Solution& own, Assembler& assembler)
    : solution{assembler.order(own.placements, puzzle.orders), own.saves, own.queues},
      picture(puzzle.problem.field.with(own.placements)) {
  if (solution.placements.empty()) {
    throw InputError("a stored solution cannot be built with its pattern; search again");
  }
}

std::string Shown::saves_in_words() const {
  const std::string letters = saves();
  if (letters.empty()) {
    return "";
  }
  return fmt::format("saves {}{}", letters.size() > 1 ? "one of " : "", fmt::join(letters, ", "));
}

std::vector<Page> Shown::steps(const Puzzle& puzzle) const {
  std::vector<Page> pages;
  Page page{.field = puzzle.problem.field.with({})};
  if (row_counts[puzzle.start.rows] < puzzle.height) {
    pages.push_back(page);
    page = after(page);
  }

  Stack stack = puzzle.start;
  for (const Placement& placement : solution.placements) {
    const Point position{placement.x, stack.y_of(placement.first_row())};
    page.operation = {placement.piece, placement.orientation, position + placement.shape().pivot};
    pages.push_back(page);

    page = after(page);
    stack = stack.after(placement);
  }
  return pages;
}

Listing::Listing(const SolutionSet& set, const ListingOptions& options)
    : set_(set), options_(options) {
  if (options.grouping) {
    groups_ = grouped(set, *options.grouping);
  }
}

std::vector<Listing::Section> Listing::sections() const {
  if (!is_grouped()) {
    return {{"", &set_.solutions}};
  }

  std::vector<Section> sections;
  sections.reserve(groups_.size());
  for (const Group& group : groups_) {
    sections.push_back({group.name, &group.solutions});
  }
  return sections;
}

std::string Listing::heading(const Section& section) const {
  const std::uint64_t count = section.solutions->size();
  const bool is_cut = options_.limit && *options_.limit > 0 && *options_.limit < count;
  const std::string cut = is_cut ? fmt::format("first {} shown", with_commas(*options_.limit)) : "";

  if (!is_grouped()) {
    return is_cut ? "The " + cut : "";
  }
  return fmt::format("{} {}: {}{}{}", options_.grouping == Grouping::save ? "Save" : "Pieces",
                     section.name, solutions_text(count), is_cut ? ", the " : "", cut);
}

void Listing::for_each(const SolutionList& solutions, const Visit& visit) const {
  Assembler assembler(puzzle().mover, puzzle().start);
  std::uint64_t number = 0;
  for (const Solution& solution : solutions) {
    if (number++ == options_.limit) {
      return;
    }
    visit(number, Shown(puzzle(), solution, assembler));
  }
}

std::string Listing::summary() const {
  const std::uint64_t count = set_.solutions.size();
  if (!set_.cover) {
    return solutions_text(count) + (set_.stopped ? " so far: the search was stopped." : "");
  }

  const CoverFacts& cover = *set_.cover;
  return fmt::format("{} of {} {} {} of {} queues ({:.2f}%), all that can be solved. {}",
                     with_commas(count), solutions_text(cover.chosen_from),
                     count == 1 ? "serves" : "serve", with_commas(cover.covered_queues),
                     with_commas(puzzle().queues.count()),
                     percentage(cover.covered_queues, puzzle()), cover_verdict(set_, cover));
}

std::string Listing::coverage(const Solution& solution) const {
  if (solution.queues == 0) {
    return "";
  }
  return fmt::format("{} ({:.2f}%)", with_commas(solution.queues),
                     percentage(solution.queues, puzzle()));
}

}  // namespace perflab::tetris
