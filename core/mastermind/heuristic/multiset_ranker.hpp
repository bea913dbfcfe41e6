// Finds the best arrangement of one multiset, for one set of secrets.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "mastermind/heuristic/class_census.hpp"
#include "mastermind/heuristic/tangent_bound.hpp"

namespace perflab::mastermind {

// A set of secrets, and how its guesses are to be ranked.
struct RankingTask {
  std::span<const Code> secrets;  // Ascending.
  SecretTable table;

  const Symmetry* symmetry = nullptr;     // If set, only its representatives are ranked.
  const TangentBound* tangent = nullptr;  // If set, it sifts the guesses before any exact rank.
  bool leaves_early = false;  // Guesses are dropped after each class, not just the last.

  const SecretGroups* groups = nullptr;  // If set, their census sifts the arrangements first.
  SecretTable samples;                   // Of those groups.
};

class MultisetRanker {
 public:
  explicit MultisetRanker(const MultisetGame& game) : game_(game), census_(game) {}

  // Lowers `best` to the multiset's best arrangement, if that is lower. None ranks below `floor`.
  void improve(const RankingTask& task, const Multiset& multiset, const ClassSizes& sizes,
               GuessRank floor, RankedGuess& best);

  const HeuristicCounters& counters() const { return counters_; }

 private:
  // A class that arrangements can split.
  struct Step {
    int hits = 0;
    std::uint32_t size = 0;
    GuessRank still_to_come = 0;  // The least that the later classes, and class 0, add to a sum.
  };

  void classify(const RankingTask& task, const Multiset& multiset);
  std::span<const std::uint32_t> members_of(const RankingTask& task, int hits);
  const HitClass& class_of(const RankingTask& task, int hits);
  void plan_steps(const ClassSizes& sizes);
  const Arrangements& choose_arrangements(const RankingTask& task, const Multiset& multiset,
                                          const ClassSizes& sizes, GuessRank limit);
  GuessRank allowance(const RankingTask& task, const Step& step, GuessRank limit) const;

  bool sift_by_bounds(const RankingTask& task, GuessRank limit);
  bool sift_exactly(const RankingTask& task, GuessRank limit);
  void split_exactly(const RankingTask& task, const HitClass& hit_class);
  void take_survivors(const RankingTask& task, std::span<const Code> labels, RankedGuess& best);
  std::uint16_t outsider_budget(const RankingTask& task, const RankedGuess& best,
                                Code lowest) const;
  GuessRank rank_in(const RankingTask& task, std::size_t lane) const;

  std::span<const Step> steps() const { return std::span(steps_).first(step_count_); }

  const MultisetGame& game_;
  HeuristicCounters counters_;

  // The multiset in hand.
  std::array<Step, max_pegs> steps_;
  std::size_t step_count_ = 0;
  GuessRank cost_without_hits_ = 0;
  bool has_members_ = false;
  bool is_classified_ = false;
  ClassCensus census_;
  const SplitKernels* splitting_ = nullptr;
  std::vector<std::uint8_t> hits_;
  std::vector<std::uint32_t> listed_;
  std::size_t listed_count_ = 0;
  std::vector<Slice> slices_;
  std::size_t slice_count_ = 0;
  std::array<HitClass, max_pegs + 1> classes_;
  std::vector<Code> chosen_codes_;
  Arrangements chosen_;

  // The block in hand.
  GuessBlock block_{};
  std::array<GuessRank, GuessBlock::capacity> exact_ranks_{};
};

}  // namespace perflab::mastermind
