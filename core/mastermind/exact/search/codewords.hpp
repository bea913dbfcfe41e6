// The `codewords` slot: what a set of secrets holds, and how it is split into parts.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <span>
#include <vector>

#include "mastermind/code_list.hpp"
#include "mastermind/kernels/split.hpp"

namespace perflab::mastermind {

// Every set owns copies of its codewords, in vectors that are made afresh for each guess.
class CopiedCodewords {
 public:
  using Member = Codeword;

  static Member member(const Codeword& codeword) { return codeword; }
  static CodeIndex index(const Member& member) { return member.index; }
  static const Codeword& codeword(const Member& member, const CodeList& /*codes*/) {
    return member;  // NOLINT(bugprone-return-const-ref-from-parameter): a set owns its members
  }

  void split(std::span<const Member> secrets, const Replies& replies) {
    parts_ = std::vector<std::vector<Member>>(winning_score(replies.pegs) + 1);
    for (std::size_t secret = 0; secret < secrets.size(); ++secret) {
      parts_[replies.scores[secret]].push_back(secrets[secret]);
    }
  }

  std::size_t size(Score score) const { return parts_[score].size(); }

  // Valid until the next split.
  std::span<const Member> part(Score score) const { return parts_[score]; }

 private:
  std::vector<std::vector<Member>> parts_;
};

// A set's members as two-byte indices into the game's one list.
struct IndexedMembers {
  using Member = CodeIndex;

  static Member member(const Codeword& codeword) { return codeword.index; }
  static CodeIndex index(Member member) { return member; }
  static const Codeword& codeword(Member member, const CodeList& codes) { return codes[member]; }
};

// Sets of indices, in a buffer that serves every guess.
class SharedCodewords : public IndexedMembers {
 public:
  // Each part has room for the whole set, so one pass is enough.
  void split(std::span<const Member> secrets, const Replies& replies) {
    const std::size_t score_count = winning_score(replies.pegs) + 1;
    room_ = secrets.size();
    if (buffer_.size() < score_count * room_) {
      buffer_.resize(score_count * room_);
    }

    for (std::size_t score = 0; score < score_count; ++score) {
      ends_[score] = buffer_.data() + (score * room_);
    }
    for (std::size_t secret = 0; secret < secrets.size(); ++secret) {
      *ends_[replies.scores[secret]]++ = secrets[secret];
    }
  }

  std::size_t size(Score score) const { return part(score).size(); }

  // Valid until the next split.
  std::span<const Member> part(Score score) const {
    return {buffer_.data() + (score * room_), ends_[score]};
  }

 private:
  std::vector<Member> buffer_;
  std::array<Member*, score_limit> ends_{};
  std::size_t room_ = 0;
};

// The same sets, split by a kernel. The winning part cannot be asked for.
class SqueezedCodewords : public IndexedMembers {
 public:
  void split(std::span<const Member> secrets, const Replies& replies) {
    stride_ = secrets.size() + split_overrun;
    buffer_.resize(std::max(buffer_.size(), winning_score(replies.pegs) * stride_));
    split_set(secrets, replies, {buffer_.data(), stride_, sizes_.data()});
  }

  std::size_t size(Score score) const { return part(score).size(); }

  // Valid until the next split.
  std::span<const Member> part(Score score) const {
    return {buffer_.data() + (score * stride_), sizes_[score]};
  }

 private:
  std::vector<Member> buffer_;
  std::array<std::uint16_t, score_limit> sizes_{};
  std::size_t stride_ = 0;
};

// The same sets, whose parts are only marked and counted. A part is listed when it is asked for,
// and most guesses are dropped before most of theirs are. The set must outlive its parts.
class MarkedCodewords : public IndexedMembers {
 public:
  void split(std::span<const Member> secrets, const Replies& replies) {
    secrets_ = secrets;
    win_ = winning_score(replies.pegs);
    listed_ = 0;
    if (buffer_.size() < secrets.size()) {
      buffer_.resize(round_up(secrets.size(), 64));
      marks_.resize(buffer_.size() / 64 * win_);
    }
    mark_parts(replies, marks_.data(), sizes_.data());
  }

  std::size_t size(Score score) const { return sizes_[score]; }

  // Valid until the next split. Ask for each part at most once.
  std::span<const Member> part(Score score) {
    Member* const start = buffer_.data() + listed_;
    Member* end = start;
    for (std::size_t first = 0; first < secrets_.size(); first += 64) {
      for (std::uint64_t rest = marks_[(first / 64 * win_) + score]; rest != 0; rest &= rest - 1) {
        *end++ = secrets_[first + std::countr_zero(rest)];
      }
    }
    listed_ += sizes_[score];
    return {start, end};
  }

 private:
  std::span<const Member> secrets_;
  std::size_t win_ = 0;
  std::vector<std::uint64_t> marks_;
  std::array<std::uint16_t, score_limit> sizes_{};
  std::vector<Member> buffer_;
  std::size_t listed_ = 0;
};

}  // namespace perflab::mastermind
