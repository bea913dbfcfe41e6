#pragma once

#include <span>
#include <vector>

#include "mastermind/exact/search/game.hpp"

namespace perflab::mastermind {

// One guess's scores: a column of some rows.
struct ScoreColumn {
  const ScoreRows& scores;
  std::size_t column;
};

// Room for the block of scores that a thread is working on, in a game without whole rows.
struct BlockRoom {
  explicit BlockRoom(Alignment alignment) : spare(alignment) {}

  SpareRows spare;
  std::vector<const Score*> rows;
  std::uint64_t scores = 0;
};

// The scores of a set of secrets against the guesses that the rules allow there: all codes, or
// under `consistent` only the set's own.
template <Configuration Slots>
class SetScores {
 public:
  using Codewords = typename Slots::Codewords;

  SetScores(Game<Slots>& game, BlockRoom& room) : game_(game), room_(room) {}

  // The set must outlive its scores.
  void load(SecretSet<Slots> secrets) {
    secrets_ = secrets;
    members_only_ = game_.rules.consistent && secrets.size() < game_.codes.size();
    rows_.resize(secrets.size());
    view_ = {.rows = rows_, .columns = columns(), .pegs = game_.rules.pegs};

    if (game_.cache) {
      fetch_rows(*game_.cache);
    }
  }

  std::size_t columns() const { return members_only_ ? secrets_.size() : game_.codes.size(); }

  // Calls `visit` with each block of columns in turn, and with the number of its first column,
  // for as long as it returns true. Whole rows are one block.
  template <class Visit>
  void for_each_block(const Visit& visit) {
    if (game_.cache) {
      visit(view_, 0);
    } else if (members_only_) {
      score_blocks(in_blocks(member_codes(), game_.rules, Slots::alignment), visit);
    } else {
      score_blocks(game_.blocks, visit);
    }
  }

  // Visits every block. Whole rows of a large set are cut into one block for each thread.
  template <class Visit>
  void for_all_blocks(const Threads& threads, const Visit& visit) {
    constexpr std::size_t smallest_shared_set = 512;
    if (threads.count() == 1 || !game_.cache || secrets_.size() < smallest_shared_set) {
      for_each_block([&visit](const ScoreRows& block, std::size_t first) {
        visit(block, first);
        return true;
      });
      return;
    }

    const std::size_t width = round_up(1 + (columns() / threads.count()), block_width / 2);
    threads.for_each(round_up(columns(), width) / width, [&](std::size_t block) {
      const std::size_t first = block * width;
      std::vector<const Score*> rows = rows_;
      for (const Score*& row : rows) {
        row += first;
      }
      visit(ScoreRows{rows, std::min(width, columns() - first), view_.pegs}, first);
    });
  }

  // Valid until the next call.
  ScoreColumn column(std::size_t number) {
    if (game_.cache) {
      return {view_, number};
    }

    const GuessScorer scorer(game_.guesses[guess_in(number)]);
    lone_column_.resize(secrets_.size());
    for (std::size_t row = 0; row < secrets_.size(); ++row) {
      lone_column_[row] = scorer.score(codeword(row).code);
      rows_[row] = &lone_column_[row];
    }
    return {view_, 0};
  }

  std::size_t column_of_secret(std::size_t row) const {
    return members_only_ ? row : Codewords::index(secrets_[row]);
  }

  CodeIndex guess_in(std::size_t column) const {
    return members_only_ ? Codewords::index(secrets_[column]) : static_cast<CodeIndex>(column);
  }

 private:
  const Codeword& codeword(std::size_t row) const {
    return Codewords::codeword(secrets_[row], game_.codes);
  }

  void fetch_rows(typename Slots::ScoreCache& cache) {
    scored_rows_.restart(secrets_.size(), game_.codes.size());
    for (std::size_t row = 0; row < secrets_.size(); ++row) {
      rows_[row] = cache.row(Codewords::index(secrets_[row]), codeword(row), scored_rows_);
    }

    if (members_only_) {
      keep_member_columns();
    }
  }

  void keep_member_columns() {
    const SecretSet<Slots> secrets = secrets_;
    narrow_rows_.restart(secrets.size(), secrets.size());

    for (const Score*& row : rows_) {
      const Score* const wide = row;
      Score* const narrow = narrow_rows_.next();
      for (std::size_t column = 0; column < secrets.size(); ++column) {
        narrow[column] = wide[Codewords::index(secrets[column])];
      }
      row = narrow;
    }
  }

  std::vector<Code> member_codes() const {
    std::vector<Code> codes(secrets_.size());
    for (std::size_t row = 0; row < codes.size(); ++row) {
      codes[row] = codeword(row).code;
    }
    return codes;
  }

  template <class Visit>
  void score_blocks(const std::vector<CodeList>& blocks, const Visit& visit) {
    room_.rows.resize(secrets_.size());

    for (std::size_t block = 0; block < blocks.size(); ++block) {
      const CodeList& guesses = blocks[block];
      room_.spare.restart(secrets_.size(), block_width);
      for (std::size_t row = 0; row < secrets_.size(); ++row) {
        Score* const scores = room_.spare.next();
        Slots::scoring(codeword(row), guesses, {scores, guesses.size()});
        room_.rows[row] = scores;
      }
      room_.scores += secrets_.size() * guesses.size();

      if (!visit(ScoreRows{room_.rows, guesses.size(), game_.rules.pegs}, block * block_width)) {
        return;
      }
    }
  }

  Game<Slots>& game_;
  BlockRoom& room_;
  SecretSet<Slots> secrets_;
  std::vector<const Score*> rows_;
  std::vector<Score> lone_column_;
  SpareRows scored_rows_{Slots::alignment};
  SpareRows narrow_rows_{Slots::alignment};
  ScoreRows view_;
  bool members_only_ = false;
};

}  // namespace perflab::mastermind
