#include "mastermind/heuristic/multiset_ranker.hpp"

#include <algorithm>
#include <utility>

namespace perflab::mastermind {
namespace {

constexpr std::size_t most_secrets_per_split = 0x10000 - Slice::capacity;

// With fewer, slicing a class takes as long as it saves, and much memory.
constexpr std::size_t arrangements_worth_slices = 65;

HitClass piece_of(HitClass whole, std::size_t start) {
  const std::size_t count = std::min(whole.secrets.size() - start, most_secrets_per_split);
  whole.secrets = whole.secrets.subspan(start, count);
  whole.slices += whole.slices == nullptr ? 0 : start / Slice::capacity;
  return whole;
}

}  // namespace

void MultisetRanker::improve(const RankingTask& task, const Multiset& multiset,
                             const ClassSizes& sizes, GuessRank floor, RankedGuess& best) {
  // 1. Keep the arrangements that are worth a rank.
  block_.palette = palette_of(multiset);
  is_classified_ = false;
  const Arrangements& arrangements = choose_arrangements(task, multiset, sizes, best.rank);
  if (arrangements.size() == 0) {
    return;
  }

  // 2. Sort the secrets into classes.
  ++counters_.multisets;
  splitting_ = arrangements.size() >= arrangements_worth_slices ? &game_.splitting_many
                                                                : &game_.splitting_few;
  classify(task, multiset);
  plan_steps(sizes);

  // 3. Sift the arrangements, a block at a time. They ascend, so later ones lose more ties.
  for (std::size_t first = 0; first < arrangements.size(); first += GuessBlock::capacity) {
    const Code lowest =
        first == 0 ? multiset.lowest : painted(arrangements.codes()[first], block_.palette);
    const RankedGuess hope{floor, !has_members_, lowest};
    if (best <= hope) {
      return;
    }

    arrangements.open(first, block_);
    const GuessRank limit = rank_to_beat(best, hope.is_outsider, hope.guess);
    if (task.tangent != nullptr ? sift_by_bounds(task, limit) : sift_exactly(task, limit)) {
      take_survivors(task, arrangements.codes().subspan(first, block_.count), best);
    }
  }
}

void MultisetRanker::classify(const RankingTask& task, const Multiset& multiset) {
  if (std::exchange(is_classified_, true)) {
    return;
  }

  const std::size_t room = round_up(task.secrets.size(), cache_line) + cache_line;
  if (listed_.size() < room) {
    hits_.resize(room);
    listed_.resize(room);
  }

  game_.kernels.classify(task.table, multiset, hits_.data());
  classes_ = {};
  listed_count_ = 0;
  slice_count_ = 0;
}

// Most multisets fail on their first class or two, so a class is listed only when it is needed.
std::span<const std::uint32_t> MultisetRanker::members_of(const RankingTask& task, int hits) {
  HitClass& hit_class = classes_[hits];
  if (hit_class.secrets.empty()) {
    std::uint32_t* const list = &listed_[listed_count_];
    const std::size_t count = game_.kernels.list({hits_.data(), task.secrets.size()}, hits, list);

    hit_class = {.secrets = {list, count}, .hits = hits};
    listed_count_ += count;
  }
  return hit_class.secrets;
}

const HitClass& MultisetRanker::class_of(const RankingTask& task, int hits) {
  const std::span<const std::uint32_t> members = members_of(task, hits);
  HitClass& hit_class = classes_[hits];
  if (splitting_->slice != nullptr && hit_class.slices == nullptr) {
    slices_.resize(std::max(slices_.size(), listed_.size() / Slice::capacity));
    splitting_->slice(task.table, members, block_.palette, &slices_[slice_count_]);
    hit_class.slices = &slices_[slice_count_];
    slice_count_ += round_up(members.size(), Slice::capacity) / Slice::capacity;
  }
  return hit_class;
}

// The largest class goes first, since it is the most likely to rule a guess out.
void MultisetRanker::plan_steps(const ClassSizes& sizes) {
  cost_without_hits_ = game_.cost(sizes[0]);
  has_members_ = sizes[game_.rules.pegs] != 0;

  // A class's place is the number of larger keys. Unlike a sort, this has no branches to guess.
  std::array<std::int32_t, max_pegs> keys{};
  for (int hits = 1; hits <= game_.rules.pegs; ++hits) {
    keys[hits - 1] = static_cast<std::int32_t>((sizes[hits] + 1) * max_pegs) - hits;
  }

  step_count_ = 0;
  for (int hits = 1; hits <= game_.rules.pegs; ++hits) {
    const auto is_larger = [own = keys[hits - 1]](std::int32_t key) { return key > own; };
    steps_[std::ranges::count_if(keys, is_larger)] = {.hits = hits, .size = sizes[hits]};
    step_count_ += sizes[hits] > 1 ? 1 : 0;
  }

  if (!game_.cost.takes_largest()) {
    GuessRank later = cost_without_hits_;
    for (std::size_t place = step_count_; place > 0; --place) {
      Step& step = steps_[place - 1];
      step.still_to_come = later;
      later += game_.bounds.of_class(step.hits, step.size);
    }
  }
}

const Arrangements& MultisetRanker::choose_arrangements(const RankingTask& task,
                                                        const Multiset& multiset,
                                                        const ClassSizes& sizes, GuessRank limit) {
  const bool has_census = task.groups != nullptr && limit != worst_rank;
  const Arrangements& all = game_.multisets.arrangements(multiset);
  if (!game_.rules.consistent && task.symmetry == nullptr && !has_census) {
    return all;
  }

  chosen_codes_.clear();
  if (game_.rules.consistent) {
    classify(task, multiset);
    for (const std::uint32_t secret : members_of(task, game_.rules.pegs)) {
      chosen_codes_.push_back(labels_of(task.secrets[secret], multiset));
    }
  } else if (has_census) {
    if (census_.take(*task.groups, task.samples, multiset, sizes, limit)) {
      census_.sift(all.codes(), chosen_codes_);
    }
  } else {
    chosen_codes_.assign(all.codes().begin(), all.codes().end());
  }

  if (task.symmetry != nullptr) {
    std::erase_if(chosen_codes_, [&](Code labels) {
      return !task.symmetry->is_representative(painted(labels, block_.palette),
                                               task.table.colors());
    });
  }

  chosen_.assign(chosen_codes_, game_.rules.pegs);
  return chosen_;
}

// The most that the classes up to this step may cost, if the rank is to stay within `limit`.
GuessRank MultisetRanker::allowance(const RankingTask& task, const Step& step,
                                    GuessRank limit) const {
  if (!task.leaves_early && &step != &steps().back()) {
    return worst_rank;
  }
  return limit - std::min(limit, step.still_to_come);
}

bool MultisetRanker::sift_by_bounds(const RankingTask& task, GuessRank limit) {
  const Tangents tangents = task.tangent->tangents();

  for (const Step& step : steps()) {
    counters_.scores += step.size * block_.count;

    const std::uint16_t budget = task.tangent->budget(allowance(task, step, limit));
    if (!splitting_->split(task.table, class_of(task, step.hits), tangents, budget, block_)) {
      return false;
    }
  }
  return true;
}

bool MultisetRanker::sift_exactly(const RankingTask& task, GuessRank limit) {
  exact_ranks_ = {};

  for (const Step& step : steps()) {
    counters_.scores += step.size * block_.count;
    split_exactly(task, class_of(task, step.hits));

    const GuessRank most = allowance(task, step, limit);
    bool any_left = false;
    for (std::size_t lane = 0; lane < block_.count; ++lane) {
      if (exact_ranks_[lane] > most) {
        block_.bounds[lane] = GuessBlock::dropped;
      }
      any_left |= block_.bounds[lane] != GuessBlock::dropped;
    }

    if (!any_left) {
      return false;
    }
    std::ranges::fill(std::span(block_.bounds).subspan(block_.count), GuessBlock::dropped);
  }
  return true;
}

// Adds a class to the exact ranks. The kernel counts in 16 bits, so a large class goes in pieces.
void MultisetRanker::split_exactly(const RankingTask& task, const HitClass& hit_class) {
  std::array<std::array<std::uint32_t, GuessBlock::capacity>, max_pegs + 1> sizes{};

  for (std::size_t start = 0; start < hit_class.secrets.size(); start += most_secrets_per_split) {
    splitting_->split(task.table, piece_of(hit_class, start), {}, 0, block_);
    for (int black = 0; black <= hit_class.hits; ++black) {
      for (std::size_t lane = 0; lane < block_.count; ++lane) {
        sizes[black][lane] += block_.sizes[hit_class.hits][black][lane];
      }
    }
  }

  for (std::size_t lane = 0; lane < block_.count; ++lane) {
    if (block_.bounds[lane] == GuessBlock::dropped) {
      continue;
    }
    for (int black = 0; black <= hit_class.hits; ++black) {
      exact_ranks_[lane] = game_.cost.combine(exact_ranks_[lane], game_.cost(sizes[black][lane]));
    }
  }
}

// The possible secrets go first. Then the rest lose every tie with them, or with an earlier lane.
void MultisetRanker::take_survivors(const RankingTask& task, std::span<const Code> labels,
                                    RankedGuess& best) {
  const auto paint = [this](Code code) { return painted(code, block_.palette); };

  if (has_members_) {
    for (const std::uint32_t secret : members_of(task, game_.rules.pegs)) {
      const Code member = task.secrets[secret];
      const auto place = std::ranges::lower_bound(labels, member, {}, paint);
      const auto lane = static_cast<std::size_t>(place - labels.begin());

      if (place != labels.end() && paint(*place) == member &&
          block_.bounds[lane] != GuessBlock::dropped) {
        best = std::min(best, {rank_in(task, lane), false, member});
      }
    }
  }

  std::uint16_t budget = outsider_budget(task, best, paint(labels.front()));
  for (std::size_t lane = 0; lane < labels.size(); ++lane) {
    if (block_.bounds[lane] > budget) {
      continue;
    }

    const GuessRank rank = rank_in(task, lane);
    if (rank <= best.rank) {
      const Code guess = paint(labels[lane]);
      best = std::min(best, {rank, true, guess});
      budget = outsider_budget(task, best, guess);
    }
  }
}

// The highest lower bound with which an outsider from `lowest` on may beat `best`.
std::uint16_t MultisetRanker::outsider_budget(const RankingTask& task, const RankedGuess& best,
                                              Code lowest) const {
  if (task.tangent == nullptr || steps().empty()) {
    return GuessBlock::dropped - 1;
  }
  return task.tangent->budget(allowance(task, steps().back(), rank_to_beat(best, true, lowest)));
}

GuessRank MultisetRanker::rank_in(const RankingTask& task, std::size_t lane) const {
  if (task.tangent == nullptr) {
    return game_.cost.combine(exact_ranks_[lane], cost_without_hits_);
  }

  GuessRank rank = cost_without_hits_;
  for (const Step& step : steps()) {
    for (int black = 0; black <= step.hits; ++black) {
      rank = game_.cost.combine(rank, game_.cost(block_.sizes[step.hits][black][lane]));
    }
  }
  return rank;
}

}  // namespace perflab::mastermind
