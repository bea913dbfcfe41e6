// Solutions as they are shown: in groups, up to a limit, and each in an order that can be played.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tetris/fumen/fumen.hpp"
#include "tetris/search/assembler.hpp"
#include "tetris/selections.hpp"

namespace perflab::tetris {

struct Shown {
  // Throws InputError if no queue of the puzzle can build the solution.
  Shown(const Puzzle& puzzle, const Solution& own, Assembler& assembler);

  // Its placements are in an order that some queue can play.
  Solution solution;

  // On the field as it was drawn, with its full rows.
  Picture picture;

  std::string order() const { return letters_of(solution.placements); }

  // The letters of the pieces that can be left.
  std::string saves() const { return letters_of(solution.saves); }

  // As "saves one of I, T", or nothing.
  std::string saves_in_words() const;

  // One page with the picture, and the order as its comment.
  Page page() const { return {.field = picture, .comment = order()}; }

  // A page for each piece. A field with full rows first gets a page that clears them.
  std::vector<Page> steps(const Puzzle& puzzle) const;
};

struct ListingOptions {
  std::optional<Grouping> grouping = {};

  // The most solutions of each group.
  std::optional<std::uint64_t> limit = {};
};

class Listing {
 public:
  // Without a grouping there is one, which has no name.
  struct Section {
    std::string name;
    const SolutionList* solutions;
  };

  // The set must outlive the listing.
  Listing(const SolutionSet& set, const ListingOptions& options);

  const SolutionSet& set() const { return set_; }
  const Puzzle& puzzle() const { return *set_.puzzle; }
  bool is_grouped() const { return options_.grouping.has_value(); }
  bool repeats_solutions() const { return options_.grouping == Grouping::save; }

  std::vector<Section> sections() const;

  // As in "Save T: 12 solutions, the first 5 shown".
  std::string heading(const Section& section) const;

  // Solutions are numbered from 1.
  using Visit = std::function<void(std::uint64_t number, const Shown&)>;
  void for_each(const SolutionList& solutions, const Visit& visit) const;

  // As in "18 solutions", with what else is known of the set.
  std::string summary() const;

  // The solution's queues, as in "120 (14.29%)", or nothing if they have not been counted.
  std::string coverage(const Solution& solution) const;

 private:
  const SolutionSet& set_;
  ListingOptions options_;
  std::vector<Group> groups_;
};

}  // namespace perflab::tetris
