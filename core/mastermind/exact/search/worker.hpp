// A thread's side of the search: where it stands, and its working memory.
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <vector>

#include "mastermind/exact/bounds/estimator.hpp"
#include "mastermind/exact/bounds/shortlist.hpp"
#include "mastermind/exact/search/multiset_ranking.hpp"
#include "mastermind/exact/symmetry/seen_partitions.hpp"

namespace perflab::mastermind {

// The share of a task that some piece of it stands for, from `start` on.
struct ProgressSpan {
  double start = 0;
  double length = 0;

  ProgressSpan piece(double from, double share) const {
    return {.start = start + (from * length), .length = share * length};
  }
};

// A set of secrets, and how the game has reached it.
template <Configuration Slots>
struct Position {
  SecretSet<Slots> secrets;
  const Symmetry& symmetry;
  int guesses_left;
  std::size_t level;        // The guesses made since the start of the search.
  ProgressSpan progress{};  // Empty below the first levels.

  int size() const { return static_cast<int>(secrets.size()); }
  ColorSet unguessed() const {
    return Slots::symmetry == SymmetryUse::off ? 0 : symmetry.unguessed();
  }
};

template <Configuration Slots>
struct Part {
  SecretSet<Slots> secrets;  // Empty until they are needed.
  int size = 0;
  Estimate estimate;
  Score score = 0;
  bool was_looked_up = false;
};

// The working memory for one node, which later nodes use in turn.
template <Configuration Slots>
struct Frame {
  Frame(Game<Slots>& game, BlockRoom& room, std::size_t bytes_for_shortlist)
      : scores(game, room), shortlist_bytes(bytes_for_shortlist) {}

  SetScores<Slots> scores;

  // For lining up the guesses.
  std::vector<std::uint8_t> parts_by_column;
  Candidates candidates;
  SeenPartitions seen;

  // For trying them.
  typename Slots::Codewords partition;
  std::vector<Part<Slots>> open_parts;  // Those whose cost is not known, largest first.
  Shortlist shortlist;
  std::size_t shortlist_bytes;
  bool has_shortlist = false;
};

template <Configuration Slots>
class Worker {
 public:
  using Codewords = typename Slots::Codewords;

  // Holds the next free frame.
  class Lease {
   public:
    explicit Lease(Worker& worker) : worker_(worker), frame_(worker.take_frame()) {}
    ~Lease() { --worker_.frames_in_use_; }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    Frame<Slots>& frame() const { return frame_; }

   private:
    Worker& worker_;
    Frame<Slots>& frame_;
  };

  Worker(Game<Slots>& game, Run& run)
      : game_(game), run_(run), meter_(run.work), estimator_(game, run, room_, counters_) {
    if (Slots::floors && game.multisets) {
      multiset_ranking_.emplace(*game.multisets, Slots::gains);
    }
  }

  const Game<Slots>& game() const { return game_; }
  Run& run() const { return run_; }
  Estimator<Slots>& estimator() { return estimator_; }

  MultisetRanking* multiset_ranking() { return multiset_ranking_ ? &*multiset_ranking_ : nullptr; }

  // Room for the tally of a node, until its guesses are lined up.
  std::uint8_t* tally_room() {
    if (tally_room_.data() == nullptr) {
      tally_room_ = AlignedBytes(round_up(game_.codes.size(), 64) * tally_bytes(game_.rules.pegs));
    }
    return tally_room_.data();
  }

  // Counting may interrupt the search.
  void count_node(int size) {
    ++counters_.nodes;
    meter_.add(size * game_.codes.size(), 1);
  }

  void count_guess(int size) {
    constexpr Work work_per_secret = 64;
    ++counters_.guesses;
    meter_.add(size * work_per_secret);
  }

  void count_scan() { ++counters_.bounds; }

  Counters counters() const {
    Counters all = counters_;
    all.scores =
        room_.scores + estimator_.scores() + (multiset_ranking_ ? multiset_ranking_->scores() : 0);
    for (const Frame<Slots>& frame : frames_) {
      all.scores += frame.shortlist.scores();
    }
    return all;
  }

  std::optional<Estimate> recall(const SetKey& key) {
    const std::optional<Estimate> known = run_.memo.find(key);
    counters_.memo_hits += known ? 1 : 0;
    return known;
  }

  void remember(const SetKey& key, int size, Estimate estimate) {
    run_.memo.store({.key = key,
                     .cost = estimate.cost,
                     .secrets = static_cast<std::uint16_t>(std::min(size, 0xFFFF)),
                     .exact = estimate.exact});
  }

  // What a narrow search finds depends on how the guesses are numbered and on which of them
  // symmetry leaves. Its keys tell both apart, or its answer would depend on the order of work.
  SetKey key_of(const Position<Slots>& position) {
    SetKey key = run_.key_of_task();
    key ^= Memo::key_of_limit(position.secrets.size(), position.guesses_left);

    if (run_.task.is_narrow()) {
      Random random(position.symmetry.fingerprint());
      key ^= SetKey::drawn_from(random);
    } else if (Slots::canonical_keys && run_.uses_canonical_keys) {
      key ^= canonical_key(codes_of(position.secrets), game_.rules, run_.effort.key_seed);
      return key;
    }

    for (const auto& secret : position.secrets) {
      key ^= run_.memo.key_of_secret(Codewords::index(secret));
    }
    return key;
  }

 private:
  std::span<const Code> codes_of(SecretSet<Slots> secrets) {
    codes_.resize(secrets.size());
    for (std::size_t row = 0; row < secrets.size(); ++row) {
      codes_[row] = game_.guesses[Codewords::index(secrets[row])];
    }
    return codes_;
  }

  Frame<Slots>& take_frame() {
    if (frames_in_use_ == frames_.size()) {
      const bool has_room = frames_.size() < MemoryPlan::shortlists_per_thread;
      frames_.emplace_back(game_, room_, has_room ? run_.plan.shortlist_bytes : 0);
    }
    return frames_[frames_in_use_++];
  }

  Game<Slots>& game_;
  Run& run_;
  Counters counters_;
  WorkMeter meter_;
  BlockRoom room_{Slots::alignment};
  Estimator<Slots> estimator_;

  std::deque<Frame<Slots>> frames_;  // A deque, so that a new frame moves no earlier one.
  std::size_t frames_in_use_ = 0;
  AlignedBytes tally_room_;
  std::vector<Code> codes_;
  std::optional<MultisetRanking> multiset_ranking_;
};

}  // namespace perflab::mastermind
