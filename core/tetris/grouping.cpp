#include <fmt/format.h>

#include <map>

#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/selections.hpp"

namespace perflab::tetris {
namespace {

// A group's pieces, by their indices, which sort as they should.
using GroupKey = std::vector<int>;

std::vector<GroupKey> keys_of(const Solution& solution, Grouping grouping) {
  std::vector<GroupKey> keys;
  if (grouping == Grouping::save) {
    for (unsigned left = solution.saves; left != 0; left &= left - 1) {
      keys.push_back({std::countr_zero(left)});
    }
    return keys;
  }

  GroupKey& pieces = keys.emplace_back();
  for (const Placement& placement : solution.placements) {
    pieces.push_back(index_of(placement.piece));
  }
  std::ranges::sort(pieces);
  return keys;
}

}  // namespace

Grouping grouping_named(std::string_view name) {
  if (squeeze(name) != "PIECES" && squeeze(name) != "SAVE") {
    throw InputError(fmt::format("there is no grouping {}; choose pieces or save", quote(name)));
  }
  return squeeze(name) == "SAVE" ? Grouping::save : Grouping::pieces;
}

void check_can_group(Aim aim, Grouping grouping) {
  if (aim == Aim::setup && grouping == Grouping::save) {
    throw InputError("only perfect clears have saves; group a setup's solutions by pieces");
  }
}

std::vector<Group> grouped(const SolutionSet& set, Grouping grouping) {
  check_can_group(set.puzzle->problem.aim, grouping);

  std::map<GroupKey, SolutionList> lists;
  for (const Solution& solution : set.solutions) {
    for (const GroupKey& key : keys_of(solution, grouping)) {
      lists.try_emplace(key, set.puzzle->height).first->second.add(solution);
    }
  }

  std::vector<Group> groups;
  for (auto& [key, list] : lists) {
    std::string name;
    for (const int piece : key) {
      name += piece == piece_count ? "none" : piece_letters.substr(piece, 1);
    }
    groups.push_back({name, std::move(list)});
  }
  return groups;
}

}  // namespace perflab::tetris
