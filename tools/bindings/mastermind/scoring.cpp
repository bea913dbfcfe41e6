// Scores of many codes at once.
#include <algorithm>
#include <array>

#include "bindings/common/buffers.hpp"
#include "bindings/common/interruptible.hpp"
#include "bindings/mastermind/game.hpp"
#include "common/error.hpp"
#include "mastermind/engine.hpp"

namespace perflab::bindings {
namespace {

using mastermind::Code;
using mastermind::Score;

// Rows of pegs, with colours from 1 to 15.
class CodeRows {
 public:
  CodeRows(const py::buffer& buffer, int pegs) : bytes_(buffer), pegs_(pegs) {
    validate(mastermind::Rules{.pegs = pegs});
  }

  std::size_t size() const { return bytes_.span().size() / pegs_; }

  Code operator[](std::size_t row) const {
    Code code;
    for (const std::uint8_t color : bytes_.span().subspan(row * pegs_, pegs_)) {
      code = code.followed_by(std::clamp<int>(color, 1, mastermind::max_colors));
    }
    return code;
  }

 private:
  Buffer<const std::uint8_t> bytes_;
  std::size_t pegs_;
};

class ReplyArrays {
 public:
  ReplyArrays(const py::buffer& black, const py::buffer& white, std::size_t size)
      : black_(black), white_(white) {
    if (black_.span().size() != size || white_.span().size() != size) {
      throw InputError("the arrays for the replies have the wrong size");
    }
    for (Score score = 0; score < mastermind::score_limit; ++score) {
      const mastermind::Reply reply = mastermind::reply_of(score);
      black_of_[score] = reply.black;
      white_of_[score] = reply.white;
    }
  }

  void put(std::size_t first, std::span<const Score> scores) const {
    std::ranges::transform(scores, &black_.span()[first],
                           [this](Score score) { return black_of_[score]; });
    std::ranges::transform(scores, &white_.span()[first],
                           [this](Score score) { return white_of_[score]; });
  }

 private:
  Buffer<std::uint8_t> black_;
  Buffer<std::uint8_t> white_;
  std::array<std::uint8_t, mastermind::score_limit> black_of_{};
  std::array<std::uint8_t, mastermind::score_limit> white_of_{};
};

void score_pairs(int pegs, const py::buffer& secret_pegs, const py::buffer& guess_pegs,
                 const py::buffer& black, const py::buffer& white) {
  const CodeRows secrets(secret_pegs, pegs);
  const CodeRows guesses(guess_pegs, pegs);
  const ReplyArrays replies(black, white, secrets.size());
  if (guesses.size() != secrets.size()) {
    throw InputError("each secret needs one guess");
  }

  Interruptible work;
  work.run([&] {
    for (std::size_t row = 0; row < secrets.size() && !work.must_stop(); ++row) {
      const Score score = mastermind::GuessScorer(guesses[row]).score(secrets[row]);
      replies.put(row, {&score, 1});
    }
  });
}

// A list holds only so many codes, and one block of them stays in the cache.
mastermind::CodeList block_of(const CodeRows& guesses, std::size_t first, int pegs,
                              mastermind::Alignment alignment) {
  constexpr std::size_t block_size = 4096;

  std::vector<Code> codes;
  for (std::size_t row = first; row < std::min(first + block_size, guesses.size()); ++row) {
    codes.push_back(guesses[row]);
  }
  return {{.pegs = pegs, .colors = mastermind::max_colors}, codes, alignment};
}

void score_table(int pegs, const py::buffer& secret_pegs, const py::buffer& guess_pegs,
                 const py::buffer& black, const py::buffer& white) {
  const CodeRows secrets(secret_pegs, pegs);
  const CodeRows guesses(guess_pegs, pegs);
  const ReplyArrays replies(black, white, secrets.size() * guesses.size());
  const mastermind::Engine engine = mastermind::shipped_engine();

  Interruptible work;
  work.run([&] {
    for (std::size_t first = 0; first < guesses.size() && !work.must_stop();) {
      const mastermind::CodeList block = block_of(guesses, first, pegs, engine.alignment);
      AlignedBytes room(block.size());
      const std::span<Score> scores(room.data(), block.size());

      for (std::size_t row = 0; row < secrets.size() && !work.must_stop(); ++row) {
        engine.scoring(mastermind::Codeword(secrets[row], 0), block, scores);
        replies.put((row * guesses.size()) + first, scores);
      }
      first += block.size();
    }
  });
}

}  // namespace

void bind_scoring(py::module_& module) {
  module.def("score_pairs", &score_pairs);
  module.def("score_table", &score_table);
}

}  // namespace perflab::bindings
