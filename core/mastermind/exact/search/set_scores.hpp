#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "mastermind/exact/search/game.hpp"

namespace perflab::mastermind {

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
    has_secret_columns_ = false;

    if (game_.cache && !members_only_) {
      rows_.resize(secrets.size());
      view_ = {.rows = rows_, .columns = columns(), .pegs = game_.rules.pegs};
      fetch_rows(*game_.cache);
    }
  }

  std::size_t columns() const { return members_only_ ? secrets_.size() : game_.codes.size(); }

  // Calls `visit` with each block of columns in turn, and with the number of its first column,
  // for as long as it returns true. Whole rows are one block.
  template <class Visit>
  void for_each_block(const Visit& visit) {
    const auto against_members = [this](const Codeword& secret, std::size_t first,
                                        std::span<Score> row) {
      score_columns(secret, secret_columns(), first, {row.data(), round_up(row.size(), 64)});
    };
    const auto against_all = [this, scoring = Slots::scoring](
                                 const Codeword& secret, std::size_t first, std::span<Score> row) {
      scoring(secret, game_.blocks[first / block_width], row);
    };

    if (has_whole_rows()) {
      visit(view_, 0);
    } else if (members_only_) {
      score_blocks(against_members, visit);
    } else {
      score_blocks(against_all, visit);
    }
  }

  // Visits every block. Whole rows of a large set are cut into one block for each thread.
  template <class Visit>
  void for_all_blocks(const Threads& threads, const Visit& visit) {
    constexpr std::size_t smallest_shared_set = 512;
    if (threads.count() == 1 || !has_whole_rows() || secrets_.size() < smallest_shared_set) {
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
  Replies replies(std::size_t column) {
    const std::size_t size = secrets_.size();
    const std::size_t padded = round_up(size, 64);
    replies_.resize(std::max(replies_.size(), padded));

    Score* const replies = replies_.data();
    if (has_whole_rows()) {
      std::ranges::transform(rows_, replies, [column](const Score* row) { return row[column]; });
    } else {
      score_columns(game_.codes[guess_in(column)], secret_columns(), 0, {replies, padded});
    }
    return {{replies, size}, game_.rules.pegs};
  }

  std::size_t column_of_secret(std::size_t row) const {
    return members_only_ ? row : Codewords::index(secrets_[row]);
  }

  CodeIndex guess_in(std::size_t column) const {
    return members_only_ ? Codewords::index(secrets_[column]) : static_cast<CodeIndex>(column);
  }

 private:
  bool has_whole_rows() const { return game_.cache && !members_only_; }

  const Codeword& codeword(std::size_t row) const {
    return Codewords::codeword(secrets_[row], game_.codes);
  }

  const CodeColumns& secret_columns() {
    if (!std::exchange(has_secret_columns_, true)) {
      secret_columns_.restart(game_.rules, secrets_.size(), Alignment::columns_64);
      for (std::size_t row = 0; row < secrets_.size(); ++row) {
        secret_columns_.set(row, codeword(row));
      }
    }
    return secret_columns_;
  }

  void fetch_rows(typename Slots::ScoreCache& cache) {
    scored_rows_.restart(secrets_.size(), game_.codes.size());
    for (std::size_t row = 0; row < secrets_.size(); ++row) {
      rows_[row] = cache.row(Codewords::index(secrets_[row]), codeword(row), scored_rows_);
    }
  }

  // `score(secret, first, row)` scores the block of columns that starts at `first`.
  template <class Scorer, class Visit>
  void score_blocks(const Scorer& score, const Visit& visit) {
    room_.rows.resize(secrets_.size());

    for (std::size_t first = 0; first < columns(); first += block_width) {
      const std::size_t width = std::min(block_width, columns() - first);
      room_.spare.restart(secrets_.size(), round_up(width, 64));
      for (std::size_t row = 0; row < secrets_.size(); ++row) {
        Score* const scores = room_.spare.next();
        score(codeword(row), first, std::span(scores, width));
        room_.rows[row] = scores;
      }
      room_.scores += secrets_.size() * width;

      if (!visit(ScoreRows{room_.rows, width, game_.rules.pegs}, first)) {
        return;
      }
    }
  }

  Game<Slots>& game_;
  BlockRoom& room_;
  SecretSet<Slots> secrets_;
  std::vector<const Score*> rows_;
  std::vector<Score> replies_;
  CodeColumns secret_columns_;
  bool has_secret_columns_ = false;
  SpareRows scored_rows_{Slots::alignment};
  ScoreRows view_;
  bool members_only_ = false;
};

}  // namespace perflab::mastermind
