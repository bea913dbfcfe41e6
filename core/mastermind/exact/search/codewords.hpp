// The `codewords` slot: what a set of secrets holds, and how it is split into parts.
#pragma once

#include <array>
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

  void split(std::span<const Member> secrets, const ScoreRows& scores, std::size_t column) {
    parts_ = std::vector<std::vector<Member>>(winning_score(scores.pegs) + 1);
    for (std::size_t secret = 0; secret < secrets.size(); ++secret) {
      parts_[scores.rows[secret][column]].push_back(secrets[secret]);
    }
  }

  // Valid until the next split.
  std::span<const Member> part(Score score) const { return parts_[score]; }

 private:
  std::vector<std::vector<Member>> parts_;
};

// Sets hold two-byte indices into the game's one list, in a buffer that serves every guess.
class SharedCodewords {
 public:
  using Member = CodeIndex;

  static Member member(const Codeword& codeword) { return codeword.index; }
  static CodeIndex index(Member member) { return member; }
  static const Codeword& codeword(Member member, const CodeList& codes) { return codes[member]; }

  // Each part has room for the whole set, so one pass is enough.
  void split(std::span<const Member> secrets, const ScoreRows& scores, std::size_t column) {
    const std::size_t score_count = winning_score(scores.pegs) + 1;
    room_ = secrets.size();
    if (buffer_.size() < score_count * room_) {
      buffer_.resize(score_count * room_);
    }

    for (std::size_t score = 0; score < score_count; ++score) {
      ends_[score] = buffer_.data() + (score * room_);
    }
    for (std::size_t secret = 0; secret < secrets.size(); ++secret) {
      *ends_[scores.rows[secret][column]]++ = secrets[secret];
    }
  }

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
class SqueezedCodewords {
 public:
  using Member = CodeIndex;

  static Member member(const Codeword& codeword) { return codeword.index; }
  static CodeIndex index(Member member) { return member; }
  static const Codeword& codeword(Member member, const CodeList& codes) { return codes[member]; }

  void split(std::span<const Member> secrets, const ScoreRows& scores, std::size_t column) {
    stride_ = secrets.size() + split_overrun;
    buffer_.resize(std::max(buffer_.size(), winning_score(scores.pegs) * stride_));
    split_set(secrets, scores, column, {buffer_.data(), stride_, sizes_.data()});
  }

  // Valid until the next split.
  std::span<const Member> part(Score score) const {
    return {buffer_.data() + (score * stride_), sizes_[score]};
  }

 private:
  std::vector<Member> buffer_;
  std::array<std::uint16_t, score_limit> sizes_{};
  std::size_t stride_ = 0;
};

}  // namespace perflab::mastermind
