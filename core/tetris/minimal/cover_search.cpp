#include "tetris/minimal/cover_search.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "common/flat_map.hpp"

namespace perflab::tetris {
namespace {

// The root's prices start from nothing, and are worth more rounds.
constexpr int rounds_at_root = 1000;
constexpr int rounds_in_branch = 60;

void put_choice(std::vector<std::uint64_t>& words, const Choice& choice) {
  words.push_back(choice.size());
  words.insert(words.end(), choice.begin(), choice.end());
}

std::optional<Choice> take_choice(std::span<const std::uint64_t>& words, std::size_t limit) {
  if (words.empty() || words[0] >= words.size()) {
    return std::nullopt;
  }

  const std::span numbers = words.subspan(1, words[0]);
  words = words.subspan(1 + numbers.size());
  if (std::ranges::any_of(numbers, [limit](std::uint64_t number) { return number >= limit; })) {
    return std::nullopt;
  }
  return Choice(numbers.begin(), numbers.end());
}

}  // namespace

CoverSearch::CoverSearch(Needs needs, std::size_t solutions, Choice first_cover)
    : needs_(std::move(needs)),
      solutions_(solutions),
      best_(std::move(first_cover)),
      prices_(needs_.size()) {
  std::set<std::uint32_t> useful;
  for (const Choice& need : needs_) {
    useful.insert(need.begin(), need.end());
  }
  branches_.push_back({.taken = {}, .free = Choice(useful.begin(), useful.end()), .bound = 1});
}

void CoverSearch::step() {
  Branch branch = std::move(branches_.back());
  branches_.pop_back();

  // 1. With no need left, the branch is a cover.
  const Rest rest = rest_of(branch);
  if (rest.needs.empty()) {
    offer(branch, {});
    return;
  }

  // 2. It takes at least one more solution, and a need with none that is free can never be met.
  if (std::max<std::size_t>(branch.bound, branch.taken.size() + 1) >= best_.size() ||
      std::ranges::any_of(rest.needs, &Choice::empty)) {
    return;
  }

  // 3. No cover of the branch is below the prices' bound, so none beats a best that is as small.
  const Relaxation relaxation = relax_rest(branch, rest);
  offer(branch, priced_cover(rest.needs, relaxation));
  branch.bound =
      std::max<std::size_t>(branch.bound, branch.taken.size() + rounded_up(relaxation.bound));
  if (branch.bound >= best_.size()) {
    return;
  }

  // 4. Decide what leaves no choice, or else try one solution both ways.
  if (settle(branch, rest, relaxation)) {
    branches_.push_back(std::move(branch));
  } else {
    split(std::move(branch), rest, relaxation);
  }
}

CoverSearch::Rest CoverSearch::rest_of(const Branch& branch) const {
  constexpr int banned = -1;
  constexpr int taken = -2;
  std::vector<int> places(solutions_, banned);
  for (std::size_t place = 0; place < branch.free.size(); ++place) {
    places[branch.free[place]] = static_cast<int>(place);
  }
  for (const std::uint32_t solution : branch.taken) {
    places[solution] = taken;
  }

  Rest rest;
  const auto is_taken = [&](std::uint32_t solution) { return places[solution] == taken; };
  for (std::size_t number = 0; number < needs_.size(); ++number) {
    if (std::ranges::none_of(needs_[number], is_taken)) {
      rest.numbers.push_back(number);
      Choice& own = rest.needs.emplace_back();
      for (const std::uint32_t solution : needs_[number]) {
        if (places[solution] != banned) {
          own.push_back(places[solution]);
        }
      }
    }
  }
  return rest;
}

Relaxation CoverSearch::relax_rest(const Branch& branch, const Rest& rest) {
  std::vector<double> prices;
  prices.reserve(rest.numbers.size());
  for (const std::size_t number : rest.numbers) {
    prices.push_back(prices_[number]);
  }

  Relaxation relaxation = relax(rest.needs, branch.free.size(), best_.size() - branch.taken.size(),
                                branch.depth == 0 ? rounds_at_root : rounds_in_branch, prices);
  for (std::size_t index = 0; index < prices.size(); ++index) {
    prices_[rest.numbers[index]] = prices[index];
  }
  return relaxation;
}

// Decides the solutions that leave no choice, and returns whether there were any. Going against a
// solution's slack adds that slack to the bound, and a cover that is no smaller than the best is
// of no use.
bool CoverSearch::settle(Branch& branch, const Rest& rest, const Relaxation& relaxation) const {
  std::vector<bool> is_only_one(branch.free.size());
  for (const Choice& need : rest.needs) {
    is_only_one[need.front()] = is_only_one[need.front()] || need.size() == 1;
  }

  const std::size_t enough = best_.size() - branch.taken.size();
  Choice still_free;
  for (std::size_t place = 0; place < branch.free.size(); ++place) {
    const double slack = relaxation.slacks[place];
    const bool is_decided = rounded_up(relaxation.bound + std::abs(slack)) >= enough;
    if (is_only_one[place] || (is_decided && slack < 0)) {
      branch.taken.push_back(branch.free[place]);
    } else if (!is_decided) {
      still_free.push_back(branch.free[place]);
    }
  }

  const bool has_changed = still_free.size() < branch.free.size();
  branch.free = std::move(still_free);
  return has_changed;
}

// On the most promising solution of the need that has the fewest.
void CoverSearch::split(Branch branch, const Rest& rest, const Relaxation& relaxation) {
  const Choice& need = *std::ranges::min_element(rest.needs, {}, &Choice::size);
  const std::uint32_t place = *std::ranges::min_element(
      need, {}, [&](std::uint32_t own) { return relaxation.slacks[own]; });

  const std::uint32_t solution = branch.free[place];
  branch.free.erase(branch.free.begin() + place);
  ++branch.depth;
  branches_.push_back(branch);

  branch.taken.push_back(solution);
  branches_.push_back(std::move(branch));
}

void CoverSearch::offer(const Branch& branch, const Choice& places) {
  if (branch.taken.size() + places.size() < best_.size()) {
    best_ = branch.taken;
    for (const std::uint32_t place : places) {
      best_.push_back(branch.free[place]);
    }
    std::ranges::sort(best_);
  }
}

std::size_t CoverSearch::lower_bound() const {
  std::size_t bound = best_.size();
  for (const Branch& branch : branches_) {
    bound = std::min<std::size_t>(bound, branch.bound);
  }
  return bound;
}

double CoverSearch::share_done() const {
  double share = 1;
  for (const Branch& branch : branches_) {
    share -= std::pow(0.5, branch.depth);
  }
  return std::max(share, 0.0);
}

std::vector<std::uint64_t> CoverSearch::state() const {
  std::vector<std::uint64_t> words{fingerprint()};
  put_choice(words, best_);
  for (const Branch& branch : branches_) {
    put_choice(words, {branch.bound, branch.depth});
    put_choice(words, branch.taken);
    put_choice(words, branch.free);
  }
  return words;
}

void CoverSearch::resume(std::span<const std::uint64_t> state) {
  if (state.empty() || state[0] != fingerprint()) {
    return;
  }

  state = state.subspan(1);
  const std::optional<Choice> best = take_choice(state, solutions_);
  std::vector<Branch> branches;
  while (!state.empty()) {
    const std::optional<Choice> facts = take_choice(state, solutions_ + 1);
    const std::optional<Choice> taken = take_choice(state, solutions_);
    const std::optional<Choice> free = take_choice(state, solutions_);
    if (!facts || facts->size() != 2 || !taken || !free) {
      return;
    }
    branches.push_back({*taken, *free, facts->front(), facts->back()});
  }

  if (best) {
    best_ = *best;
    branches_ = std::move(branches);
  }
}

std::uint64_t CoverSearch::fingerprint() const {
  std::uint64_t hash = solutions_;
  for (const Choice& need : needs_) {
    hash = hash_of(hash + need.size());
    for (const std::uint32_t solution : need) {
      hash = hash_of(hash + solution);
    }
  }
  return hash;
}

}  // namespace perflab::tetris
